#version 410 core
// A cube from 36 vertex numbers, with no buffer.

uniform mat4 camera;
uniform mat4 turn;

out vec2 onFace;
flat out vec3 color;

const vec2 corners[6] = vec2[](vec2(-1, -1), vec2(1, -1), vec2(1, 1), vec2(-1, -1), vec2(1, 1), vec2(-1, 1));
const vec3 colors[3] = vec3[](vec3(1.0, 0.77, 0.36), vec3(0.31, 0.84, 0.75), vec3(0.43, 0.66, 1.0));

void main() {
    int axis = gl_VertexID / 12;
    vec3 normal = vec3(0.0);
    normal[axis] = gl_VertexID % 12 < 6 ? 1.0 : -1.0;
    onFace = corners[gl_VertexID % 6];
    vec3 position = normal;
    position[(axis + 1) % 3] = onFace.x;
    position[(axis + 2) % 3] = onFace.y;

    float light = max(dot(mat3(turn) * normal, normalize(vec3(-0.3, 0.5, 0.8))), 0.0);
    color = colors[axis] * (0.4 + 0.6 * light);
    gl_Position = camera * turn * vec4(position, 1.0);
}
