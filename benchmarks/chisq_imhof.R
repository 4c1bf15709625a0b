# Reads rows of (w1, w2, df1, df2, nc1, nc2). Prints P(Q <= 0) and the seconds of a call, for each.
library(CompQuadForm)

problems <- as.matrix(read.table(file("stdin")))
for (i in seq_len(nrow(problems))) {
  w <- problems[i, 1:2]
  df <- problems[i, 3:4]
  nc <- problems[i, 5:6]
  best <- Inf
  suppressWarnings(for (repetition in 1:5) {
    start <- as.numeric(Sys.time())
    for (call in 1:10) upper <- imhof(0, w, df, nc, epsabs = 1e-13, epsrel = 1e-13)$Qq
    best <- min(best, (as.numeric(Sys.time()) - start) / 10)
  })
  cat(sprintf("%.17g %.6g\n", 1 - upper, best))
}
