// A pixel of a Quad. Colours are premultiplied. A game's effect follows this text, so all
// names but those that it may use start with "quad".

in vec3 quadLocal; // z is the slot
in vec4 quadForm;
in vec4 quadColor;
#ifdef RICH
in vec4 quadFlash;
in vec4 quadSampling; // reach, level, sharp
#endif

out vec4 quadPixel;

// Every shape is a rounded box. Coverage comes from the distance to its edge, so it moves
// smoothly by fractions of a pixel.
float quadShape() {
    vec2 beyond = abs(quadLocal.xy) - quadForm.xy + quadForm.z;
    float outside = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - quadForm.z;
    return clamp(0.5 - max(outside, -outside - quadForm.w), 0.0, 1.0);
}

#if SHEETS > 0
uniform sampler2D quadSheets[SHEETS];

#define QUAD_FROM(n) textureLod(quadSheets[n], texel / vec2(textureSize(quadSheets[n], 0)), level)
#define QUAD_TRY(n) if (quadLocal.z > n + 0.5) return QUAD_FROM(n);

vec4 quadSample(vec2 texel, float level) {
    texel = clamp(texel, quadForm.xy, quadForm.zw);
#if defined(ANY_INDEX) && SHEETS > 1
    return QUAD_FROM(max(int(quadLocal.z - 0.5), 0));
#else
    // GLSL promises only an index that is the same for the whole draw call.
#if SHEETS > 3
    QUAD_TRY(7) QUAD_TRY(6) QUAD_TRY(5) QUAD_TRY(4) QUAD_TRY(3)
#endif
#if SHEETS > 1
    QUAD_TRY(2) QUAD_TRY(1)
#endif
    return QUAD_FROM(0);
#endif
}

#ifdef RICH
vec2 quadPixelWidth; // in texels

vec4 quadSprite(vec2 texel) {
    // Flat texels whose borders are a pixel wide. GL_NEAREST would snap them, which is judder.
    vec2 border = floor(texel + 0.5);
    if (quadSampling.w > 0.0) texel = border + clamp((texel - border) / quadPixelWidth, -0.5, 0.5);

    // A box filter: a shrunken sprite's pixel is the mean of a grid of samples, at most a texel apart.
    vec2 reach = quadSampling.xy;
    vec2 taps = min(ceil(reach * exp2(-quadSampling.z)) + 1.0, float(QUAD_MAX_TAPS));
    vec2 gap = reach / max(taps - 1.0, 1.0), tap = vec2(0.0);
    vec4 sum = vec4(0.0);
    do {
        sum += quadSample(texel - 0.5 * reach + tap * gap, quadSampling.z);
        tap = tap.x + 1.0 < taps.x ? vec2(tap.x + 1.0, tap.y) : vec2(0.0, tap.y + 1.0);
    } while (tap.y < taps.y);
    return sum / (taps.x * taps.y);
}
#endif

#ifdef EFFECT
in vec4 quadSpan;

vec2 spriteSize() { return quadSpan.zw - quadSpan.xy; }
vec4 sprite(vec2 at) { return quadSprite(quadSpan.xy + at * spriteSize()); }
vec4 effect(vec2 at);
#endif

vec4 quadTextured() {
#ifdef RICH
    quadPixelWidth = clamp(fwidth(quadLocal.xy), 1e-5, 1.0);
#ifdef EFFECT
    vec4 texel = effect((quadLocal.xy - quadSpan.xy) / spriteSize());
#else
    vec4 texel = quadSprite(quadLocal.xy);
#endif
    vec4 tinted = quadColor * texel;
    return vec4(tinted.rgb * (1.0 - quadFlash.a) + quadFlash.rgb * tinted.a, tinted.a);
#else
    return quadColor * quadSample(quadLocal.xy, 0.0);
#endif
}
#endif

void main() {
#if SHEETS == 0
    quadPixel = quadColor * quadShape();
#elif defined(SHAPES)
    quadPixel = quadLocal.z < 0.5 ? quadColor * quadShape() : quadTextured();
#else
    quadPixel = quadTextured();
#endif
}
