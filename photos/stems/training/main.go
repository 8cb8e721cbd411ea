// Command training makes the weights of the stem network, from forests that it renders and paints itself:
//
//	go run ./photos/stems/training -o photos/stems/network/weights.bin
//
// It reads no photo and no file. docs/checking.md describes the method.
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
	steps := flag.Int("steps", 22000, "steps, of four pictures each")
	forests := flag.Int("forests", 72, "forests to render")
	flag.Parse()
	if err := train(context.Background(), *out, *steps, max(*forests, 1)); err != nil {
		log.Fatal(err)
	}
}

func train(ctx context.Context, out string, steps, forests int) error {
	const pictures, rate, warmUp, reports = 4, 0.012, 100, 40
	var rendered []*panorama
	for seed := range forests {
		p, err := renderForest(ctx, newDice(uint64(seed), 1))
		if err != nil {
			return err
		}
		rendered = append(rendered, p)
	}
	pupil, lessons, loss := network.NewPupil(rand.New(rand.NewPCG(1, 2))), make([]network.Lesson, pictures), 0.0
	for step := range steps {
		if err := work.Each(ctx, pictures, func(i int) {
			d := newDice(uint64(step*pictures+i), 3)
			s := pick(d, rendered, i%2 == 0)
			lessons[i].Learn(pupil.Weights, s.photograph(d), s.truth())
		}); err != nil {
			return err
		}
		pupil.Step(lessons, rate*min(float32(step+1)/warmUp, 1.01-float32(step)/float32(steps)))
		for i := range lessons {
			loss += lessons[i].AxisLoss
		}
		if every := max(steps/reports, 1); (step+1)%every == 0 {
			log.Printf("step %d of %d: the axes' loss is %.4f", step+1, steps, loss/float64(every*pictures))
			loss = 0
		}
	}
	return safefile.Write(out, pupil.Weights.Write)
}

// pick returns a new painted scene, or a piece of a rendered one.
func pick(d dice, rendered []*panorama, painted bool) *scene {
	if painted {
		return paintForest(d)
	}
	return rendered[d.IntN(len(rendered))].cut(d)
}
