module peer/compare

go 1.26.8
