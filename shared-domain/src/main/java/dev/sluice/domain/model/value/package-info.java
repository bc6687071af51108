/**
 * Operations that make one value from another: on text, numbers and times. Each is a step, and can be used in the template
 * of a join. They are plain functions, so that the learner can try thousands of them in a moment.
 */
@NullMarked
package dev.sluice.domain.model.value;

import org.jspecify.annotations.NullMarked;
