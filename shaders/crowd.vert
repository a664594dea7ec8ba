#version 410 core
// One ball of a crowd, blended here so that a frame with no step uploads nothing.

layout(location = 0) in vec4 motion; // previous, current
layout(location = 1) in float radius;

uniform float alpha;
uniform vec3 view; // pixels = world * view.z + view.xy
uniform mat4 projection;
uniform bool quads; // an instanced quad, for balls too large to be points

flat out vec3 disc; // centre in window coordinates, and how far its coverage reaches

void main() {
    vec2 centre = (mix(motion.xy, motion.zw, alpha) * view.z + view.xy) * vec2(1.0, -1.0);
    float reach = radius * view.z + 0.5;
    vec2 corner = quads ? vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0 : vec2(0.0);
    disc = vec3(centre, reach);
    gl_PointSize = 2.0 * reach;
    gl_Position = projection * vec4(centre + corner * reach, 0.0, 1.0);
}
