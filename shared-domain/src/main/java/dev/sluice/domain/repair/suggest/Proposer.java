package dev.sluice.domain.repair.suggest;

import java.util.List;

/** Knows one kind of mistake. It may propose freely, as a candidate that mends nothing or does harm is thrown away. */
@FunctionalInterface
interface Proposer {
    /** {@code open} are the field's wrong values that no earlier suggestion changes, commonest first. */
    List<Candidate> propose(FieldEvidence evidence, List<WrongValue> open);
}
