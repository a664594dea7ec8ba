module peer/compare

go 1.26.0
