type Buoy struct {
	Name string
	Lat  float64
    Lon  float64
    Lit  bool
}
