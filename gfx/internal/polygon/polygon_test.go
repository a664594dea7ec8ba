package polygon

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

// fill returns each pixel's coverage, and fails the test if one is drawn twice or outside the clip.
func fill(t *testing.T, p *Polygon, corners []mgl64.Vec2, clip image.Rectangle) map[image.Point]float64 {
	t.Helper()
	p.Start()
	for _, corner := range corners {
		p.Add(corner)
	}
	pixels := map[image.Point]float64{}
	p.Fill(clip, func(s Strip) {
		for i := range s.Bounds.Dx() * s.Bounds.Dy() {
			x, y := i%s.Bounds.Dx(), i/s.Bounds.Dx()
			at := s.Bounds.Min.Add(image.Pt(x, y))
			if _, twice := pixels[at]; twice || !at.In(clip) || len(s.Columns) > MaxColumns {
				t.Fatalf("%v: pixel %v, of a strip over %v", corners, at, s.Bounds)
			}
			pixels[at] = float64(s.Columns[x%len(s.Columns)][y]) / 255
		}
	})
	return pixels
}

// areaIn clips an outline to one pixel by Sutherland and Hodgman's method, and returns what is left of its area.
func areaIn(corners []mgl64.Vec2, pixel image.Point) (area float64) {
	x, y := float64(pixel.X), float64(pixel.Y)
	for _, side := range []mgl64.Vec3{{1, 0, -x}, {-1, 0, x + 1}, {0, 1, -y}, {0, -1, y + 1}} {
		var kept []mgl64.Vec2
		for i, a := range corners {
			b := corners[(i+1)%len(corners)]
			depthA, depthB := side.Dot(a.Vec3(1)), side.Dot(b.Vec3(1))
			if depthA >= 0 {
				kept = append(kept, a)
			}
			if depthA*depthB < 0 {
				kept = append(kept, a.Add(b.Sub(a).Mul(depthA/(depthA-depthB))))
			}
		}
		corners = kept
	}
	for i, a := range corners {
		b := corners[(i+1)%len(corners)]
		area += (a[0]*b[1] - a[1]*b[0]) / 2
	}
	return math.Abs(area)
}

func TestEachPixelIsCoveredOnceByTheAreaInsideIt(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var p Polygon
	for n := range 200 {
		clip := image.Rect(3, 5, 20+random.IntN(70), 10+random.IntN(40))
		squash, turn := math.Pow(0.01, random.Float64()), mgl64.Rotate2D(7*random.Float64())
		star := make([]mgl64.Vec2, 4+random.IntN(12))
		for i := range star {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(len(star)))
			star[i] = turn.Mul2x1(mgl64.Vec2{cos, sin * squash}.Mul(1 + 80*random.Float64())).Add(mgl64.Vec2{30, 20})
			if n%4 == 0 { // Whole corners give level, upright and repeated edges.
				star[i] = mgl64.Vec2{math.Round(cos*2)*16 + 35, math.Round(sin*2)*8 + 21}
			}
		}
		if n%3 == 0 {
			slices.Reverse(star)
		}
		got := fill(t, &p, star, clip)
		for i := range clip.Dx() * clip.Dy() {
			at := clip.Min.Add(image.Pt(i%clip.Dx(), i/clip.Dx()))
			if want := areaIn(star, at); math.Abs(got[at]-want) > 0.6/255 {
				t.Fatalf("%v: pixel %v has %v, want %v", star, at, got[at], want)
			}
		}
	}
}

func TestOutlineThatIsHugeEmptyOrNotFinite(t *testing.T) {
	var p Polygon
	clip := image.Rect(0, 0, 3000, 4)
	for _, c := range []struct {
		corners []mgl64.Vec2
		area    float64
	}{
		{nil, 0},
		{[]mgl64.Vec2{{1.5, 1.5}}, 0},
		{[]mgl64.Vec2{{0, 0}, {1, 1}, {2, 2}}, 0},
		{[]mgl64.Vec2{{0, 0}, {math.NaN(), 1}, {2, 3}}, 0},
		{[]mgl64.Vec2{{0, 0}, {math.Inf(1), 1}, {2, 3}}, 0},
		{[]mgl64.Vec2{{-1e30, -1e30}, {1e30, -1e30}, {0, 1e30}}, 12000},
		{[]mgl64.Vec2{{0, 0}, {3000, 0}, {3000, 1}}, 1500},
		{[]mgl64.Vec2{{0, 0}, {5e-324, 2}, {2, 2}, {2, 0}}, 4},
	} {
		area := 0.0
		for _, coverage := range fill(t, &p, c.corners, clip) {
			area += coverage
		}
		if math.Abs(area-c.area) > 0.5 {
			t.Errorf("%v covers %v, want %v", c.corners, area, c.area)
		}
	}
}
