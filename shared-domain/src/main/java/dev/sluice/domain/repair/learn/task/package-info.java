/** What the learner is given: lines, the problem of one field with its sample, and a budget of work. */
@NullMarked
package dev.sluice.domain.repair.learn.task;

import org.jspecify.annotations.NullMarked;
