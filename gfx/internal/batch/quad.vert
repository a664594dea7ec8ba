// A corner of a Quad. program.go puts the version and the variant's features before this.

layout(location = 0) in vec4 topCorners;
layout(location = 1) in vec4 bottomCorners;
layout(location = 2) in vec4 span;
layout(location = 3) in vec4 form;
layout(location = 4) in vec4 color;
layout(location = 5) in vec4 flash;
layout(location = 6) in vec2 reach;
layout(location = 7) in vec4 levelSharpSlot;

uniform vec4 quadToClip; // a scale and a shift

// None is flat, though most could be: Mesa's software renderer then fills an upright quad in one go.
out vec3 quadLocal; // z is the slot
out vec4 quadForm;
out vec4 quadColor;
#ifdef RICH
out vec4 quadFlash;
out vec4 quadSampling;
#endif
#ifdef EFFECT
out vec4 quadSpan;
#endif

void main() {
    const int cornersOfTwoTriangles[6] = int[](0, 1, 2, 2, 1, 3);
    int corner = cornersOfTwoTriangles[gl_VertexID];
    bool right = (corner & 1) != 0, bottom = (corner & 2) != 0;
    vec4 corners = bottom ? bottomCorners : topCorners;
    gl_Position = vec4((right ? corners.zw : corners.xy) * quadToClip.xy + quadToClip.zw, 0.0, 1.0);

    vec3 counts = round(levelSharpSlot.xyz * 255.0);
    quadLocal = vec3(right ? span.z : span.x, bottom ? span.w : span.y, counts.z);
    quadForm = form;
    quadColor = color;
#ifdef RICH
    quadFlash = flash;
    quadSampling = vec4(reach, counts.xy);
#endif
#ifdef EFFECT
    quadSpan = span;
#endif
}
