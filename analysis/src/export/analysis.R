# Repeats the primary results of the study's report from the tables beside it.
# Run it with `Rscript analysis.R`, or source it with this folder as the working
# directory. It changes no file.
#
# The rank tests need only R. The mixed models need the package lmerTest,
# censored rounds need survival, Parquet needs arrow, and Excel needs readxl.

plan <- list()

options(width = 150)
script <- grep("^--file=", commandArgs(), value = TRUE)
script <- gsub("~+~", " ", sub("^--file=", "", script), fixed = TRUE)
folder <- if (length(script) == 1) dirname(script) else "."

read_table <- function(name) {
  path <- function(pattern) file.path(folder, sub("NAME", name, pattern))
  read_csv <- function(file) {
    text <- c(participant = "character")
    read.csv(file, colClasses = text, na.strings = "", encoding = "UTF-8")
  }
  as.data.frame(switch(plan$format,
    "csv" = read_csv(path("NAME.csv")),
    "psych-ds" = read_csv(path("data/description-NAME_data.csv")),
    "parquet" = arrow::read_parquet(path("NAME.parquet")),
    "xlsx" = readxl::read_excel(path("study.xlsx"), name, guess_max = 1e6)
  ))
}

show <- function(title, table) {
  cat("\n==", title, "\n")
  print(table, digits = 6, row.names = FALSE)
}

# Wilcoxon's test without the tied pairs. Up to 50 others it is exact, by
# counting the ways to sign their doubled midranks.
signed_ranks <- function(first, second) {
  all <- round(first - second, 9)
  difference <- all[all != 0]
  ranks <- rank(abs(difference))
  v <- sum(ranks[difference > 0])
  p <- if (length(ranks) == 0) {
    NA
  } else if (length(ranks) > 50) {
    2 * pnorm(-abs(2 * v - sum(ranks)) / sqrt(sum(ranks^2)))
  } else {
    ways <- 1
    for (r in 2 * ranks) ways <- c(ways, numeric(r)) + c(numeric(r), ways)
    min(1, 2 * sum(ways[seq_len(2 * min(v, sum(ranks) - v) + 1)]) / sum(ways))
  }
  data.frame(
    n = length(all), zero_differences = sum(all == 0), statistic = v,
    rank_biserial = 2 * v / sum(ranks) - 1, p = p
  )
}

# Jonckheere's test, and two one-sided tests of tau-b against `bound`. Its error
# is the jackknife's on Fisher's scale, and never below that under no trend.
trend <- function(step, value, bound) {
  n <- length(value)
  if (length(unique(step)) < 2 || length(unique(value)) < 2) {
    return(data.frame(n, tau = NA, p = NA, p_equivalence = NA, p_kruskal = NA))
  }
  test <- cor.test(step, value, method = "kendall", exact = FALSE)
  tau <- unname(test$estimate)
  steps <- sign(outer(step, step, "-"))
  values <- sign(outer(value, value, "-"))
  without <- function(pairs) sum(pairs) / 2 - rowSums(pairs)
  taus <- without(steps * values) / sqrt(without(steps^2) * without(values^2))
  taus[!is.finite(taus)] <- 0
  jackknife <- sd(taus) * (n - 1) / sqrt(n) / (1 - tau^2)
  untied <- function(size) {
    left <- function(x) choose(n, size) - sum(choose(table(x), size))
    left(step) * left(value)
  }
  null_variance <- untied(3) / choose(n, 3) * 2 / 3 + untied(2) / choose(n, 2)
  error <- max(jackknife, sqrt(null_variance / untied(2)))
  data.frame(
    n, tau, p = if (plan$ordered) test$p.value else NA,
    p_equivalence = pt((atanh(abs(tau)) - atanh(bound)) / error, n - 2),
    p_kruskal = kruskal.test(value, step)$p.value
  )
}

# The log-rank test of `rows` by their column `level`, with its test of trend.
log_rank <- function(rows, within_people = FALSE) {
  model <- if (within_people) "level + strata(participant)" else "level"
  model <- paste("Surv(value, censored == 0) ~", model)
  model <- as.formula(model, env = asNamespace("survival"))
  test <- try(survival::survdiff(model, rows), silent = TRUE)
  if (inherits(test, "try-error")) {
    return(data.frame(statistic = NA, p = NA, p_trend = NA))
  }
  steps <- sort(unique(rows$level))
  excess <- rowSums(as.matrix(test$obs - test$exp))
  trend <- sum(steps * excess)^2 / drop(steps %*% test$var %*% steps)
  data.frame(
    statistic = test$chisq,
    p = pchisq(test$chisq, length(steps) - 1, lower.tail = FALSE),
    p_trend = pchisq(trend, 1, lower.tail = FALSE)
  )
}

# The rows of the people who have all of `conditions`, by condition and person.
complete <- function(rows, conditions) {
  rows <- rows[rows$condition %in% conditions, ]
  has_all <- names(which(table(rows$participant) == length(conditions)))
  rows <- rows[rows$participant %in% has_all, ]
  rows$level <- match(rows$condition, conditions)
  rows[order(rows$level, rows$participant), ]
}

# A row for each of `labels`, with Holm's correction of each kind of p.
family <- function(labels, tests) {
  table <- cbind(of = labels, do.call(rbind, tests))
  for (column in grep("^p($|_)", names(table), value = TRUE)) {
    table[[paste0(column, "_holm")]] <- p.adjust(table[[column]], "holm")
  }
  table
}

medians <- function(rows, is_censored) {
  if (is_censored) {
    model <- survival::Surv(value, censored == 0) ~ 1
    summary(survival::survfit(model, rows))$table[["median"]]
  } else {
    median(rows$value)
  }
}

by_condition <- function(id, rows, is_censored) {
  compared <- plan$outcomes[[id]]$compared
  all <- complete(rows, compared)
  if (length(compared) > 1 && nrow(all) >= 2 * length(compared)) {
    overall <- if (is_censored) {
      log_rank(all, within_people = TRUE)[1:2]
    } else {
      test <- friedman.test(matrix(all$value, ncol = length(compared)))
      data.frame(statistic = test$statistic, p = test$p.value)
    }
    name <- if (is_censored) "log-rank" else "Friedman"
    show(paste0(id, ": all conditions (", name, ")"), overall)
  }
  if (length(unique(rows$condition)) < 2) return()
  pairs <- combn(unique(rows$condition), 2, simplify = FALSE)
  pairs <- Filter(function(pair) nrow(complete(rows, pair)) > 0, pairs)
  if (length(pairs) == 0) return()
  tests <- lapply(pairs, function(pair) {
    both <- complete(rows, pair)
    if (is_censored) return(log_rank(both, within_people = TRUE)[1:2])
    signed_ranks(both$value[both$level == 1], both$value[both$level == 2])
  })
  labels <- sapply(pairs, paste, collapse = "-")
  show(paste0(id, ": pairs of conditions"), family(labels, tests))
}

by_group <- function(id, samples, is_censored) {
  tests <- lapply(samples, function(rows) {
    rows <- rows[!is.na(rows$group), ]
    rows$level <- match(rows$group, plan$group_codes)
    if (is_censored) return(log_rank(rows))
    trend(rows$level, rows$value, plan$outcomes[[id]]$smallest_effect)
  })
  show(paste0(id, ": by group"), family(names(samples), tests))
}

mixed_model <- function(values) {
  scores <- values[values$outcome == "score" & !is.na(values$group), ]
  if (!plan$ordered || nrow(scores) == 0) return()
  if (!requireNamespace("lmerTest", quietly = TRUE)) {
    return(message("Install the package lmerTest to fit the mixed model."))
  }
  people <- data.frame(
    participant = scores$participant,
    condition = sub("@.*", "", scores$condition),
    rules = droplevels(factor(scores$condition, plan$scored)),
    by = scores$group - min(plan$group_codes)
  )
  games <- read_table("games")
  games <- merge(games[games$counts == 1 & !is.na(games$score), ], people)
  games$condition <- games$rules
  games$imported <- as.numeric(is.na(games$position))
  games$position <- ifelse(is.na(games$position), 0, games$position)
  games$number <- ave(
    games$position, games$participant, games$condition,
    FUN = function(position) rank(position, ties.method = "first")
  )
  # lme4 drops the terms that this study's design does not have.
  formula <- log(score + 100) ~
    condition * by + position + number + imported + (1 | participant)
  if (nlevels(games$condition) == 1) {
    formula <- update(formula, ~ . - condition - condition:by)
  }
  model <- try(suppressMessages(lmerTest::lmer(formula, games)))
  if (inherits(model, "try-error")) return()
  terms <- coef(summary(model))
  show("The mixed model of score", cbind(term = rownames(terms), data.frame(
    terms,
    check.names = FALSE
  )))
  tests <- data.frame(suppressMessages(anova(model)), check.names = FALSE)
  show("Its interaction", tests[rownames(tests) == "condition:by", ])
  show("Its standard deviations", data.frame(lme4::VarCorr(model))[c(1, 5)])
}

# The mean of each of the `cells` of `rows`, allowing for the strata, with the
# covariance of a jackknife over people. That keeps lmer's ratio of variances.
cell_means <- function(rows, cells) {
  x <- outer(rows$cell, cells, "==") + 0
  x <- cbind(x, outer(rows$stratum, sort(unique(rows$stratum))[-1], "=="))
  rows$x <- x <- x[, sort(head(qr(x)$pivot, qr(x)$rank)), drop = FALSE]
  ratio <- 0
  if (anyDuplicated(rows$participant)) {
    model <- suppressMessages(lme4::lmer(y ~ 0 + x + (1 | participant), rows))
    ratio <- lme4::getME(model, "theta")^2
  }
  people <- split(seq_len(nrow(rows)), rows$participant)
  sums <- lapply(people, function(own) {
    z <- cbind(x[own, , drop = FALSE], rows$y[own])
    crossprod(z, solve(diag(length(own)) + ratio, z))
  })
  all <- Reduce(`+`, sums)
  last <- ncol(all)
  fit <- function(sum) solve(sum[-last, -last], sum[-last, last], tol = 1e-10)
  means <- fit(all)[seq_along(cells)]
  shifts <- sapply(sums, function(own) {
    tryCatch(fit(all - own)[seq_along(cells)] - means, error = function(e) {
      0 * means
    })
  })
  n <- length(people)
  list(
    means = means, covariance = tcrossprod(shifts) * (n - 1) / n,
    df = n - length(unique(rows$arm)) - (ncol(x) - length(cells))
  )
}

# The first arm of `pair` less the second, as a row of weights for each
# condition that both have, and one for those that each has of its own.
arm_contrasts <- function(cells, pair) {
  of <- function(arm, conditions) {
    chosen <- cells$arm == arm & cells$condition %in% conditions
    chosen / sum(chosen)
  }
  has <- lapply(pair, function(arm) cells$condition[cells$arm == arm])
  shared <- intersect(has[[1]], has[[2]])
  rows <- lapply(shared, function(one) of(pair[1], one) - of(pair[2], one))
  names(rows) <- shared
  own <- lapply(1:2, function(i) {
    setdiff(has[[i]], c("everyone", plan$arms$plays[[pair[3 - i]]]))
  })
  if (all(lengths(own) > 0)) {
    rows[["own-conditions"]] <- of(pair[1], own[[1]]) - of(pair[2], own[[2]])
  }
  do.call(rbind, rows)
}

# Hotelling's test that all the rows of `weights` give zero.
joint_test <- function(fit, weights) {
  spread <- weights %*% fit$covariance %*% t(weights)
  kept <- head(qr(spread)$pivot, qr(spread)$rank)
  values <- (weights %*% fit$means)[kept]
  terms <- length(kept)
  df <- fit$df - terms + 1
  if (terms == 0 || df < 1) {
    return(data.frame(statistic = NA, terms, df, p = NA))
  }
  distance <- sum(values * solve(spread[kept, kept, drop = FALSE], values))
  f <- distance * df / (terms * fit$df)
  data.frame(statistic = f, terms, df, p = pf(f, terms, df, lower.tail = FALSE))
}

# `size` is in the outcome's units: a ratio applies to the second arm's
# geometric mean. `observed` has the cells' plain means.
arm_differences <- function(fit, weights, observed, is_logged) {
  if (nrow(weights) > 1) {
    weights <- rbind(weights, "all-conditions" = colMeans(weights))
  }
  estimate <- drop(weights %*% fit$means)
  se <- sqrt(rowSums(weights %*% fit$covariance * weights))
  base <- exp(drop(pmax(-weights, 0) %*% observed))
  size <- function(x) if (is_logged) base * expm1(x) else x
  reach <- qt(0.975, fit$df) * se
  data.frame(
    condition = rownames(weights), estimate, se,
    p = 2 * pt(-abs(estimate / se), fit$df), size = size(estimate),
    ci_low = size(estimate - reach), ci_high = size(estimate + reach)
  )
}

by_arm <- function(id, rows) {
  offset <- plan$arms$offsets[[id]]
  rows$y <- if (is.na(offset)) rows$value else log(rows$value + offset)
  rows$cell <- paste(rows$arm, rows$condition)
  rows <- rows[rows$cell %in% names(which(table(rows$cell) >= 5)), ]
  cells <- unique(rows[c("cell", "arm", "condition")])
  pairs <- lapply(plan$arms$pairs, arm_contrasts, cells = cells)
  names(pairs) <- sapply(plan$arms$pairs, paste, collapse = "-")
  pairs <- Filter(Negate(is.null), pairs)
  if (length(pairs) == 0 || var(rows$y) == 0) return()
  fit <- cell_means(rows, cells$cell)
  tests <- cbind(term = "arms", joint_test(fit, do.call(rbind, pairs)))
  shifts <- do.call(rbind, lapply(pairs, diff)[sapply(pairs, nrow) > 1])
  if (!is.null(shifts)) {
    shifts <- cbind(term = "arms_by_condition", joint_test(fit, shifts))
  }
  show(paste0(id, ": the arms, as assigned"), rbind(tests, shifts))
  observed <- tapply(rows$y, rows$cell, mean)[cells$cell]
  for (pair in names(pairs)) {
    table <- arm_differences(fit, pairs[[pair]], observed, !is.na(offset))
    show(paste0(id, ": ", pair), table)
  }
}

# An outcome that is about no condition has one value a person.
read_values <- function(name) {
  rows <- read_table(name)
  rows$condition[is.na(rows$condition)] <- "everyone"
  rows
}

if (plan$simulated) cat("Simulated data: these are not real people.\n")
if (!is.null(plan$arms)) {
  assigned <- read_values("assigned")
  for (id in names(plan$arms$offsets)) {
    by_arm(id, assigned[assigned$outcome == id, ])
  }
}
values <- read_values("values")
for (id in names(plan$outcomes)) {
  rows <- values[values$outcome == id, ]
  is_censored <- any(rows$censored == 1)
  samples <- split(rows, factor(rows$condition, unique(rows$condition)))
  show(paste0(id, ": medians"), data.frame(
    condition = names(samples),
    n = sapply(samples, nrow),
    median = sapply(samples, medians, is_censored)
  ))
  by_condition(id, rows, is_censored)
  if (plan$outcomes[[id]]$is_gain) {
    show(paste0(id, ": within people"), signed_ranks(rows$value, 0))
  }
  if (length(plan$group_codes) > 0) by_group(id, samples, is_censored)
}
invisible(mixed_model(values))
