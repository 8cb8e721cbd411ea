// Command training makes the weights of the stem network and then the calliper's, from forests that it renders and paints itself:
//
//	go run ./photos/stems/training -o photos/stems/network/weights.bin
//	go run ./photos/stems/training -close-ups -steps 18000 -forests 400 -o photos/calliper/weights.bin
//
// It reads no photo and no file. docs/checking.md and docs/annotating.md describe the methods.
package main

import (
	"context"
	"flag"
	"log"
	"math/rand/v2"

	"plotsphere/photos/stems/network"
	"plotsphere/sphere/safefile"
	"plotsphere/sphere/work"
)

func main() {
	out := flag.String("o", "weights.bin", "the file to write")
	steps := flag.Int("steps", 22000, "steps, of four scenes each")
	forests := flag.Int("forests", 72, "forests to render")
	closeUps := flag.Bool("close-ups", false, "go on from the stem network's weights to the calliper's")
	flag.Parse()
	c := surveyCourse(context.Background(), max(*forests, 1))
	if *closeUps {
		c = closeUpCourse(context.Background(), *steps, max(*forests, 1))
	}
	if err := c.train(*out, *steps); err != nil {
		log.Fatal(err)
	}
}

// course is what a network is taught.
type course struct {
	start    network.Weights // nil for random ones
	pictures int             // in a step
	rate     float32
	teach    func(step int, weights network.Weights, lessons []network.Lesson) error
}

// train writes the weights whenever it reports.
func (c course) train(out string, steps int) error {
	const warmUp, reports = 100, 40
	pupil, lessons, loss := network.NewPupil(rand.New(rand.NewPCG(1, 2))), make([]network.Lesson, c.pictures), 0.0
	copy(pupil.Weights, c.start)
	for step := range steps {
		if err := c.teach(step, pupil.Weights, lessons); err != nil {
			return err
		}
		pupil.Step(lessons, c.rate*min(float32(step+1)/warmUp, 1.01-float32(step)/float32(steps)))
		for i := range lessons {
			loss += lessons[i].AxisLoss
		}
		if every := max(steps/reports, 1); (steps-step-1)%every == 0 {
			log.Printf("step %d of %d: the axes' loss is %.4f", step+1, steps, loss/float64(every*c.pictures))
			loss = 0
			if err := safefile.Write(out, pupil.Weights.Write); err != nil {
				return err
			}
		}
	}
	return nil
}

// surveyCourse returns the lessons that make the stem network's weights.
func surveyCourse(ctx context.Context, forests int) course {
	const pictures = 4
	var rendered []*panorama
	return course{pictures: pictures, rate: 0.012, teach: func(step int, weights network.Weights, lessons []network.Lesson) error {
		for len(rendered) < forests {
			p, err := renderForest(ctx, newDice(uint64(len(rendered)), 1))
			if err != nil {
				return err
			}
			rendered = append(rendered, p)
		}
		return work.Each(ctx, pictures, func(i int) {
			d := newDice(uint64(step*pictures+i), 3)
			s := pick(d, rendered, i%2 == 0)
			lessons[i].Learn(weights, s.photograph(d), s.truth())
		})
	}}
}

// pick returns a new painted scene, or a piece of a rendered one.
func pick(d dice, rendered []*panorama, painted bool) *scene {
	if painted {
		return paintForest(d)
	}
	return rendered[d.IntN(len(rendered))].cut(d)
}
