#version 410 core

in vec2 local;     // texels
flat in vec4 form; // the first and last texel centres: a neighbour on the sheet must not bleed in
flat in vec4 color;

uniform sampler2D sheet;
uniform bool nearest;

out vec4 pixel;

void main() {
    vec2 texel = local;
    if (nearest) {
        // Flat texels whose borders are a pixel wide. GL_NEAREST would snap them, which is judder.
        vec2 border = floor(local + 0.5);
        texel = border + clamp((local - border) / clamp(fwidth(local), 1e-5, 1.0), -0.5, 0.5);
    }
    pixel = color * textureLod(sheet, clamp(texel, form.xy, form.zw) / vec2(textureSize(sheet, 0)), 0.0);
}
