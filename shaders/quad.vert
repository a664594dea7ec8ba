#version 410 core
// A corner of a shape or sprite, already in pixels.

layout(location = 0) in vec2 position;
layout(location = 1) in vec2 cornerLocal;
layout(location = 2) in vec4 cornerForm;
layout(location = 3) in vec4 cornerColor;

uniform mat4 projection;

out vec2 local;
flat out vec4 form;
flat out vec4 color;

void main() {
    local = cornerLocal;
    form = cornerForm;
    color = cornerColor;
    gl_Position = projection * vec4(position, 0.0, 1.0);
}
