#version 410 core
// Every shape is a rounded box. Coverage comes from the distance to its edge, so
// it moves smoothly by fractions of a pixel.

in vec2 local;     // pixels from the centre
flat in vec4 form; // half width, half height, corner radius, depth of the fill
flat in vec4 color;

out vec4 pixel;

void main() {
    vec2 beyond = abs(local) - form.xy + form.z;
    float outside = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - form.z;
    pixel = color * clamp(0.5 - max(outside, -outside - form.w), 0.0, 1.0);
}
