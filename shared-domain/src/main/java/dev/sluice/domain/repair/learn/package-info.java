/**
 * Learns steps from corrected records. Start at {@link dev.sluice.domain.repair.learn.Learner}.
 *
 * <p>Each field that the examples change is a {@code FieldTask}. {@code TermEnumerator} builds short chains of operations
 * on the record's fields, cheapest first. {@code TextPieces}, {@code NumberPieces} and {@code TimePieces} extend those to
 * terms whose values occur in the wanted values, and {@code ConcatenationSearch} puts such pieces in a row. Where no one
 * program fits, {@code BranchSearch} parts the examples by conditions. {@code StepWriter} turns the result into steps.
 *
 * <p>Everything has a cost, roughly the length of its description: about 1 for a common operation. The cheapest
 * explanation wins, and those that cost little more show where it is unsure.
 */
@NullMarked
package dev.sluice.domain.repair.learn;

import org.jspecify.annotations.NullMarked;
