#version 410 core

in vec2 onFace;
flat in vec3 color;

out vec4 pixel;

const vec3 background = vec3(0.063, 0.078, 0.122);

void main() {
    // Each face is a rounded tile that fades into the background, which smooths the cube's edges.
    float outside = length(max(abs(onFace) - 0.86, 0.0)) - 0.11;
    pixel = vec4(mix(color, background, clamp(0.5 + outside / max(fwidth(outside), 1e-5), 0.0, 1.0)), 1.0);
}
