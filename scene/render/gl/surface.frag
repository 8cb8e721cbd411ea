// Colours one sample of a surface, as package draw describes.
uniform sampler2D surface, overlay, thresholds;
uniform sampler2DArray shadows;
uniform ivec4 shape; // the surface's width, height and last level, and the overlay's last level
uniform float mottling;

in vec2 uv;
in vec3 light;
flat in uint tag;
#ifdef SHADOWED
in vec3 sunIfLit, fromEye;
in float open, thickness;
#else
in float veil;
#endif
#ifdef OVERLAID
in float cover;
#endif
#ifdef CUTOUT
flat in float middleDepth;
#endif
#ifdef STIPPLED
flat in vec3 stipple;
#endif

layout(location = 0) out vec4 sampleColour;
layout(location = 1) out uint sampleTag;

// levelFor takes a float's bits for its logarithm, so that it picks the level that package cpu does.
int levelFor(float texels, float bias) {
	return clamp((floatBitsToInt(texels) - (127 << 23) + int(bias * 16777216.0)) >> 24, 0, shape.z);
}

#ifdef OVERLAID
vec3 overlaid(vec3 under, int level) {
	float blotch = textureLod(overlay, uv / patchScale, float(max(level - patchLevels, 2))).a;
	vec4 texel = textureLod(overlay, uv, float(level));
	float share = saturated(((blotch + texel.a) / 2.0 + cover - 1.0) / overlayEdge);
	return mix(under, texel.rgb, share) * (1.0 + mottling * saturated(float(shape.w - level) / 3.0) * (blotch - 0.5));
}
#endif

#ifdef SHADOWED
float sunlit(float away) {
	vec3 p = shadowsFromEye * fromEye + shadowOrigin;
	if (away >= shadowReach || any(lessThan(p.xy, vec2(0))) || any(greaterThanEqual(p.xy, vec2(shadowTiles * shadowSide))))
		return open;
	ivec2 texel = ivec2(p.xy), tile = ivec2(p.xy / float(shadowSide));
	ivec3 at = ivec3(texel & (shadowSide - 1), tile.y * shadowTiles.x + tile.x);
	vec4 obstacles = vec4(
		texelFetch(shadows, at, 0).r, texelFetchOffset(shadows, at, 0, ivec2(1, 0)).r,
		texelFetchOffset(shadows, at, 0, ivec2(0, 1)).r, texelFetchOffset(shadows, at, 0, ivec2(1, 1)).r);
	if (obstacles.x > 1e38) // there is no tile
		return open;
	vec4 clear = vec4(lessThan(obstacles, vec4(p.z)));
	vec2 within = fract(p.xy), rows = mix(clear.xz, clear.yw, within.x);
	return mix(mix(rows.x, rows.y, within.y), open, saturated((away / shadowReach - 1.0) / shadowFade + 1.0));
}
#endif

void main() {
	vec2 across = dFdx(uv), down = dFdy(uv);
	float footprint = abs(across.x * down.y - across.y * down.x) * float(shape.x * shape.y);
#ifdef STIPPLED
	ivec2 at = ivec2(gl_FragCoord.xy);
	at.x -= rowStart(at.y);
	float threshold = fract(texelFetch(thresholds, at & (stippleSide - 1), 0).r + stipple.z);
	if (threshold < stipple.x || threshold >= stipple.y)
		discard;
#endif
	vec3 colour;
#ifdef CUTOUT
	float farther = middleDepth * gl_FragCoord.w;
	int holes = levelFor(footprint * farther * farther * farther, holeBias);
	ivec2 size = shape.xy >> holes;
	vec4 texel = texelFetch(surface, ivec2(uv * vec2(size)) & (size - 1), holes);
	if (texel.a < 0.5)
		discard;
	colour = texel.rgb;
	if (footprint <= 1.0)
#endif
	{
		int level = levelFor(footprint, levelBias);
		colour = textureLod(surface, uv, float(level)).rgb;
#ifdef OVERLAID
		colour = overlaid(colour, level);
#endif
	}
#ifdef SHADOWED
	float away = length(fromEye), veil = away * thickness;
	colour *= light + sunIfLit * sunlit(away);
#else
	colour *= light;
#endif
	sampleColour = vec4(mix(colour, mist, min(veil * (0.4 + 0.6 * veil * veil), 1.0)), 1);
	sampleTag = tag;
}
