// What all shaders share. Vectors are in the plot's frame.
layout(std140) uniform Scene {
	mat3 clipFromEye;    // to x, y and w
	mat3 rays;           // from a place in the picture, and 1, to a ray 1 long along the axis
	mat3 shadowsFromEye; // to a column and row of the shadows, and metres towards the sun
	vec3 eye;          float farthest; // the depth buffer's value at infinity
	vec3 skyLight;     float perVisibility;
	vec3 sunLight;     float levelBias;
	vec3 mist;         float shadowReach; // 0 without shadows
	vec3 zenith;       float cloudCover;
	vec3 glare;        float cloudShift;
	vec3 cloudTint;    float cloudiness; // 0 without clouds
	vec3 toSun;        int samples;      // each way in a pixel
	vec3 shadowOrigin; int indent;       // the column at which the top row of samples starts
	ivec2 shadowTiles;
};

// rowStart returns the column at which a row of samples starts.
int rowStart(int row) { return indent - (samples - 1) * (row >> 1); }

float saturated(float x) { return clamp(x, 0.0, 1.0); }
