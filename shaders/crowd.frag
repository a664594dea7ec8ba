#version 410 core

flat in vec4 disc;

uniform vec4 color;

out vec4 pixel;

void main() {
    vec2 offset = gl_FragCoord.xy - disc.xy;
    pixel = color * clamp(disc.z - disc.w * dot(offset, offset), 0.0, 1.0);
}
