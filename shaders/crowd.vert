#version 410 core
// One ball of a crowd, interpolated here so that a frame with no step uploads nothing.

layout(location = 0) in vec4 motion; // previous, current
layout(location = 1) in float radius;

uniform float alpha;
uniform vec3 view; // pixels = world * view.z + view.xy
uniform vec2 turn; // before that: the cosine less 1, and the sine
uniform bool topDown; // the framebuffer's first row is its top
uniform mat4 projection;
uniform bool quads; // an instanced quad, for balls too large to be points

flat out vec4 disc; // centre in window coordinates; coverage is z - w * distance squared

void main() {
    vec2 world = mix(motion.xy, motion.zw, alpha);
    world += world * turn.x + vec2(-world.y, world.x) * turn.y;
    vec2 centre = (world * view.z + view.xy) * vec2(1.0, topDown ? 1.0 : -1.0);
    float r = radius * view.z;
    float reach = sqrt(r * r + r);
    vec2 corner = quads ? vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0 : vec2(0.0);
    // This ramp is a pixel wide, adds up to the area of the disc, and needs no square root a pixel.
    disc = vec4(centre, 0.5 * r + 0.5, 0.5 / r);
    gl_PointSize = 2.0 * reach;
    gl_Position = projection * vec4(centre + corner * reach, 0.0, 1.0);
}
