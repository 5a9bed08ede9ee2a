# Makes arms.csv and scales.csv from data.csv.
d <- read.csv("data.csv")
conditions <- c("classical", "minimal_age", "fixed_age", "entangled")
d$stratum <- factor(d$quantum_familiarity)
items <- function(when) {
  x <- d[paste0("m", 1:4, "_", when)]
  x[3] <- 6 - x[3]
  x
}
d$gain <- rowMeans(items("after"), na.rm = TRUE) -
  rowMeans(items("before"), na.rm = TRUE)
d$gain <- round(d$gain, 9)
save <- function(rows, file) {
  numbers <- sapply(rows, is.double)
  rows[numbers] <- signif(rows[numbers], 8)
  write.csv(rows, file, row.names = FALSE, na = "", quote = FALSE)
}

# CR3 is the jackknife without its factor (n - 1) / n. Three arms and three
# strata take five degrees of freedom.
test <- function(outcome, term, model, people, weights, of = c("", "")) {
  n <- length(unique(people))
  b <- if (inherits(model, "lm")) coef(model) else lme4::fixef(model)
  v <- as.matrix(clubSandwich::vcovCR(model, people, "CR3")) * (n - 1) / n
  weights <- cbind(weights, 0, 0)
  x <- weights %*% b
  v <- weights %*% v %*% t(weights)
  q <- nrow(weights)
  df <- n - 5 - q + 1
  f <- drop(t(x) %*% solve(v, x)) * df / (q * (n - 5))
  data.frame(
    outcome, term, contrast = of[1], condition = of[2],
    estimate = if (q == 1) drop(x) else NA,
    se = if (q == 1) sqrt(drop(v)) else NA,
    df, p = pf(f, q, df, lower.tail = FALSE)
  )
}
long <- na.omit(do.call(rbind, lapply(conditions, function(condition) {
  y <- log(d[[paste0("score_", condition)]] + 100)
  data.frame(d[c("participant", "arm", "stratum")], condition, y)
})))
arms <- c("text", "video", "control")
long$cell <- interaction(
  factor(long$condition, conditions), factor(long$arm, arms)
)
score <- lmerTest::lmer(y ~ 0 + cell + stratum + (1 | participant), long)
of_score <- function(term, ...) {
  test("score", term, score, long$participant, ...)
}
pairs <- rbind(c(1, 0, -1), c(0, 1, -1))
first <- pairs[1, , drop = FALSE]
people <- na.omit(d[c("participant", "arm", "stratum", "gain")])
gain <- lm(gain ~ 0 + factor(arm, arms) + stratum, people)
save(rbind(
  of_score("arms", pairs %x% diag(4)),
  of_score("arms_by_condition", pairs %x% diff(diag(4))),
  of_score(
    "difference", first %x% t(c(0, 0, 1, 0)), c("text-control", "fixed_age")
  ),
  of_score(
    "difference", first %x% t(rep(0.25, 4)), c("text-control", "all-conditions")
  ),
  of_score(
    "shift", first %x% t(c(-1, 1, 0, 0)), c("text-control", "minimal_age")
  ),
  test("mood_gain", "arms", gain, people$participant, pairs)
), "arms.csv")

d <- d[d$finished == "yes", ]
alpha <- function(when) {
  found <- psych::alpha(items(when))
  data.frame(
    score = paste0("mood_", when), arm = "",
    mean = mean(rowMeans(items(when), na.rm = TRUE)),
    alpha = found$total$raw_alpha,
    alpha_low = found$feldt$lower.ci[[1]],
    alpha_high = found$feldt$upper.ci[[1]], ci_low = NA, statistic = NA
  )
}
change <- function(arm) {
  x <- d$gain[arm == "" | d$arm == arm]
  data.frame(
    score = "mood_gain", arm, mean = mean(x), alpha = NA, alpha_low = NA,
    alpha_high = NA, ci_low = t.test(x)$conf.int[1],
    statistic = wilcox.test(x, exact = FALSE)$statistic
  )
}
save(
  rbind(alpha("before"), alpha("after"), change(""), change("text")),
  "scales.csv"
)
