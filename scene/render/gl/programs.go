package gl

import (
	_ "embed"
	"fmt"
	"strings"
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"

	"plotsphere/scene/draw"
)

var (
	//go:embed scene.glsl
	sceneSource string
	//go:embed surface.vert
	surfaceVertices string
	//go:embed surface.frag
	surfaceFragments string
	//go:embed resolve.vert
	resolveVertices string
	//go:embed resolve.frag
	resolveFragments string
)

// The texture units.
const (
	surfaceUnit = iota
	overlayUnit
	shadowUnit
	thresholdUnit
	sampleColourUnit
	sampleTagUnit
	sampleDepthUnit
	spareUnit
)

var samplers = map[string]int32{
	"surface": surfaceUnit, "overlay": overlayUnit, "shadows": shadowUnit, "thresholds": thresholdUnit,
	"sampleColours": sampleColourUnit, "sampleTags": sampleTagUnit, "sampleDepths": sampleDepthUnit,
}

// The bindings of the uniform blocks.
const (
	sceneBinding = iota
	instancesBinding
)

// variant names a program. Each leaves out the work that its batches do not need.
type variant struct{ resolve, cutout, overlaid, shadowed, stippled, bending bool }

var resolving = variant{resolve: true}

// preamble gives a shader its variant, and the draw list's constants.
func (v variant) preamble() string {
	text := "#version 330 core\n"
	for i, on := range []bool{v.cutout, v.overlaid, v.shadowed, v.stippled, v.bending} {
		if on {
			text += "#define " + [...]string{"CUTOUT", "OVERLAID", "SHADOWED", "STIPPLED", "BENDING"}[i] + "\n"
		}
	}
	return text + fmt.Sprintf(`const int batchLength = %d, stippleSide = %d, shadowSide = %d, patchLevels = %d;
		const float nearest = %v, holeBias = %v, patchScale = %v, overlayEdge = %v, shadowFade = %v, cloudScale = %v, cloudCurve = %v;
		`, batchLength, draw.StippleSide, draw.ShadowSide, draw.PatchLevels,
		nearest, draw.HoleBias, draw.PatchScale, draw.OverlayEdge, draw.ShadowFade, draw.CloudScale, draw.CloudCurve) + sceneSource
}

type program struct {
	name            uint32
	shape, mottling int32 // uniforms
}

type programs struct {
	compiled map[variant]*program
	current  *program
	scene    uint32 // a buffer
}

func (p *programs) setScene(s *scene) {
	if p.scene == 0 {
		gl.GenBuffers(1, &p.scene)
		p.compiled = map[variant]*program{}
	}
	gl.BindBufferBase(gl.UNIFORM_BUFFER, sceneBinding, p.scene)
	gl.BufferData(gl.UNIFORM_BUFFER, int(unsafe.Sizeof(*s)), unsafe.Pointer(s), gl.STREAM_DRAW)
}

func (p *programs) use(v variant) (err error) {
	wanted := p.compiled[v]
	if wanted == nil {
		if wanted, err = compile(v); err != nil {
			return err
		}
		p.compiled[v] = wanted
	}
	if p.current != wanted {
		p.current = wanted
		gl.UseProgram(wanted.name)
	}
	return nil
}

func (p *programs) setMaterial(m *draw.Material) {
	levels, overlayLevels := m.Texture.Levels, 0
	if m.Overlay != nil {
		overlayLevels = len(m.Overlay.Levels)
		gl.Uniform1f(p.current.mottling, m.Mottling)
	}
	gl.Uniform4i(p.current.shape, int32(levels[0].Width), int32(levels[0].Height), int32(len(levels)-1), int32(overlayLevels-1))
}

func compile(v variant) (*program, error) {
	sources := map[uint32]string{gl.VERTEX_SHADER: surfaceVertices, gl.FRAGMENT_SHADER: surfaceFragments}
	if v.resolve {
		sources = map[uint32]string{gl.VERTEX_SHADER: resolveVertices, gl.FRAGMENT_SHADER: resolveFragments}
	}
	name, said := gl.CreateProgram(), ""
	for stage, source := range sources {
		shader := gl.CreateShader(stage)
		text, free := gl.Strs(v.preamble() + source + "\x00")
		gl.ShaderSource(shader, 1, text, nil)
		free()
		gl.CompileShader(shader)
		said += infoLog(shader, gl.GetShaderInfoLog)
		gl.AttachShader(name, shader)
		gl.DeleteShader(shader) // it goes with the program
	}
	var linked int32
	gl.LinkProgram(name)
	if gl.GetProgramiv(name, gl.LINK_STATUS, &linked); linked == gl.FALSE {
		return nil, fmt.Errorf("the driver refused a shader: %s", strings.TrimSpace(said+infoLog(name, gl.GetProgramInfoLog)))
	}
	uniform := func(called string) int32 { return gl.GetUniformLocation(name, gl.Str(called+"\x00")) }
	gl.UseProgram(name)
	for sampler, unit := range samplers {
		gl.Uniform1i(uniform(sampler), unit)
	}
	for block, binding := range map[string]uint32{"Scene\x00": sceneBinding, "Instances\x00": instancesBinding} {
		if index := gl.GetUniformBlockIndex(name, gl.Str(block)); index != gl.INVALID_INDEX {
			gl.UniformBlockBinding(name, index, binding)
		}
	}
	return &program{name, uniform("shape"), uniform("mottling")}, nil
}

func infoLog(name uint32, get func(name uint32, room int32, length *int32, text *uint8)) string {
	text, length := make([]uint8, 1024), int32(0)
	get(name, int32(len(text)), &length, &text[0])
	return string(text[:length])
}
