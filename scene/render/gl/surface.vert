// Places and lights a vertex of an instance.
layout(location = 0) in vec4 positionU;
layout(location = 1) in vec4 normalV;
layout(location = 2) in vec4 middleShade;
layout(location = 3) in vec3 coverOpenMist;
layout(location = 4) in vec4 swayAReach;
layout(location = 5) in vec3 swayB;

struct Instance {
	vec3 x;      float swayA;
	vec3 y;      float swayB;
	vec3 z;      float open;
	vec3 origin; uint tag;
	vec4 bulge, tiling, tint, sky, sun, stipple;
};

layout(std140) uniform Instances { Instance instances[batchLength]; };
#define own instances[gl_InstanceID]

out vec2 uv;
out vec3 light; // all that is known of it here
flat out uint tag;
#ifdef SHADOWED
out vec3 sunIfLit, fromEye;
out float open, thickness;
#else
out float veil; // the distance in the mist, over the visibility
#endif
#ifdef OVERLAID
out float cover;
#endif
#ifdef CUTOUT
flat out float middleDepth;
#endif
#ifdef STIPPLED
flat out vec3 stipple;
#endif

float ramp(vec4 r) { return middleShade.w * max(dot(r.xyz, normalV.xyz) + r.w, 0.0); }

void main() {
	mat3 plotFromMesh = mat3(own.x, own.y, own.z);
	vec3 position = positionU.xyz;
#ifdef BENDING
	position += swayAReach.xyz * own.swayA + swayB * own.swayB + own.bulge.xyz * swayAReach.w;
#endif
	vec3 place = plotFromMesh * position + (own.origin - eye), clip = clipFromEye * place;
	gl_Position = vec4(clip.xy, nearest, clip.z);

	uv = vec2(positionU.w, normalV.w) * own.tiling.xy + own.tiling.zw;
	tag = own.tag;
	light = own.tint.rgb * skyLight * ramp(own.sky);
	vec3 sun = own.tint.rgb * sunLight * ramp(own.sun);
	float mistiness = (1.0 + coverOpenMist.z) * perVisibility;
#ifdef SHADOWED
	sunIfLit = sun;
	fromEye = place;
	open = coverOpenMist.y * own.open;
	thickness = mistiness;
#else
	light += sun;
	veil = length(place) * mistiness; // only crowns are unshadowed, and their faces are small beside their distance
#endif
#ifdef OVERLAID
	cover = coverOpenMist.x;
#endif
#ifdef CUTOUT
	middleDepth = clip.z + (clipFromEye * (plotFromMesh * (middleShade.xyz - positionU.xyz))).z;
#endif
#ifdef STIPPLED
	stipple = own.stipple.xyz;
#endif
}
