/**
 * Suggests repairs from the values that failed, their field's rules and its valid values, with no I/O. {@code Suggester}
 * gathers the evidence, each {@code Proposer} knows one kind of mistake, and {@code CandidateTrial} checks in the engine.
 */
@NullMarked
package dev.sluice.domain.repair.suggest;

import org.jspecify.annotations.NullMarked;
