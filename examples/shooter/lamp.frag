// The light map dims with distance from the lamp, in dithered bands, as on old hardware.
uniform vec2 lamp;     // in texels from the middle
uniform float flicker;

vec4 effect(vec2 at) {
    const float reach = 210.0, bands = 9.0;
    vec2 texel = floor(at * spriteSize());
    float dither = mod(texel.x + texel.y, 2.0) * 0.5;
    float near = clamp(1.0 - distance((at - 0.5) * spriteSize(), lamp) / (reach + flicker), 0.0, 1.0);
    float lit = floor(sqrt(near) * bands + dither) / bands;
    const vec3 dusk = vec3(0.24, 0.27, 0.42);
    return vec4(min(dusk + sprite(at).rgb * lit, 1.0), 1.0);
}
