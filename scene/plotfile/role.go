package plotfile

// Role is what a column holds.
type Role string

// The roles in a tree table.
const (
	ID      Role = "id"
	Stem    Role = "stem"
	Species Role = "species"
	Form    Role = "form"
	Status  Role = "status"
	Census  Role = "census"
	Plot    Role = "plot"
	Subplot Role = "subplot"

	X        Role = "x"
	Y        Role = "y"
	Z        Role = "z"
	Easting  Role = "easting"
	Northing Role = "northing"
	Quadrat  Role = "quadrat"
	OffsetX  Role = "offset_x" // within the quadrat
	OffsetY  Role = "offset_y"
	Distance Role = "distance"
	Azimuth  Role = "azimuth"
	CentreX  Role = "centre_x" // from where distance and azimuth were taken
	CentreY  Role = "centre_y"

	DBH           Role = "dbh"
	Girth         Role = "girth"
	DBHHeight     Role = "dbh_height"
	Height        Role = "height"
	BrokenHeight  Role = "broken_height"
	CrownBase     Role = "crown_base"
	CrownLength   Role = "crown_length"
	CrownRatio    Role = "crown_ratio"
	CrownDiameter Role = "crown_diameter"
	CrownRadius   Role = "crown_radius"
	CrownNorth    Role = "crown_north"
	CrownEast     Role = "crown_east"
	CrownSouth    Role = "crown_south"
	CrownWest     Role = "crown_west"
	Lean          Role = "lean"
	LeanAzimuth   Role = "lean_azimuth"
	Expansion     Role = "expansion"
	Estimates     Role = "estimated"

	// Position is no column. Its unit is that of x, y, offsets, centres and distance.
	Position Role = "position"
)

// The roles that only a field sheet has.
const (
	Point       Role = "point"
	LensHeight  Role = "lens_height"
	Heading     Role = "heading"
	North       Role = "north"
	Declination Role = "declination"
	Convergence Role = "convergence"
	Date        Role = "date"
	Accuracy    Role = "accuracy"
	Front       Role = "front"
	Back        Role = "back"
	Photo       Role = "photo"
)

// Roles that are only guessed. The first five tell a tree's status, and year may tell its census.
const (
	aliveFlag    Role = "alive_flag"
	deadFlag     Role = "dead_flag"
	removedFlag  Role = "removed_flag"
	standingFlag Role = "standing_flag"
	codes        Role = "codes"
	year         Role = "year"
	inclination  Role = "inclination" // of the line along which a slope distance was measured
	longitude    Role = "longitude"
	latitude     Role = "latitude"
)

// TreeRoles lists the roles that a user can give to a tree table's columns.
var TreeRoles = []Role{
	ID, Stem, Species, Status, X, Y, Z, Easting, Northing, Quadrat, OffsetX, OffsetY,
	Distance, Azimuth, Subplot, CentreX, CentreY, DBH, Girth, DBHHeight, Height, BrokenHeight,
	CrownBase, CrownLength, CrownRatio, CrownDiameter, CrownRadius, CrownNorth, CrownEast, CrownSouth, CrownWest,
	Lean, LeanAzimuth, Expansion, Census, Plot, Form, Estimates,
}

// PointRoles lists the roles in a field sheet.
var PointRoles = []Role{
	Point, X, Y, Easting, Northing, LensHeight, Heading, North, Declination, Convergence, Date, Accuracy, Front, Back, Photo, Plot,
}

var statusRoles = []Role{Status, aliveFlag, deadFlag, removedFlag, standingFlag, codes}
