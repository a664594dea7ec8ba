#version 410 core

flat in vec3 disc;

uniform vec4 color;

out vec4 pixel;

void main() {
    pixel = color * clamp(disc.z - distance(gl_FragCoord.xy, disc.xy), 0.0, 1.0);
}
