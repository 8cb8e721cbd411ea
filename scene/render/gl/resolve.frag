// Makes a pixel of its samples, and gives the sky the share of it that they leave.
uniform sampler2D sampleColours, sampleDepths, surface; // the surface is the clouds
uniform usampler2D sampleTags;

layout(location = 0) out vec4 pixelColour;
layout(location = 1) out uint pixelTag;
layout(location = 2) out float pixelDistance;

vec3 sky(vec3 d) {
	if (d.z <= 0.0)
		return mist;
	vec3 colour = mix(zenith, mist, (1.0 - d.z) * (1.0 - d.z));
	vec4 cloud = textureLod(surface, d.xy * (cloudScale / (d.z + cloudCurve)) + vec2(cloudShift, 0), 0.0);
	colour = mix(colour, cloud.rgb * cloudTint, cloudiness * saturated((cloud.a + cloudCover * 1.25 - 1.0) * 4.0) * saturated(d.z * 5.0));
	float off = max(1.0 - dot(d, toSun), 0.0);
	return colour + glare * (0.03 / (off + 0.08) + 0.0002 / (off + 0.00005)) * saturated(d.z * 20.0);
}

float nearnessAt(ivec2 at) { return (texelFetch(sampleDepths, at, 0).r - farthest) / ((1.0 - farthest) * nearest); }

// colourAt gives the sky no colour and no alpha.
vec4 colourAt(ivec2 at) { return nearnessAt(at) > 0.0 ? texelFetch(sampleColours, at, 0) : vec4(0); }

void main() {
	ivec2 first = ivec2(gl_FragCoord.xy) * samples;
	first.x += rowStart(first.y);
	vec4 colour = colourAt(first);
	if (samples == 2)
		colour = (colour + colourAt(first + ivec2(1, 0)) + colourAt(first + ivec2(0, 1)) + colourAt(first + ivec2(1, 1))) / 4.0;
	vec3 ray = rays * vec3(gl_FragCoord.xy, 1);
	if (colour.a < 1.0)
		colour.rgb += (1.0 - colour.a) * sky(normalize(ray));
	pixelColour = vec4(colour.rgb, 1);

	ivec2 central = first + ivec2(samples - 1, 0);
	float nearness = nearnessAt(central);
	pixelTag = nearness > 0.0 ? texelFetch(sampleTags, central, 0).r : 0u;
	pixelDistance = nearness > 0.0 ? length(ray) / nearness : uintBitsToFloat(0x7f800000u);
}
