package dev.sluice.runtime.target.spi;

import dev.sluice.runtime.target.spi.TargetWriter.Delivery;

/**
 * Learns which deliveries did not add a row. One that is neither reported here nor failed was inserted. When a
 * {@link Load} repeats a delivery, the writer reports what its first try did, so that counts survive a crash. A target
 * that cannot take a delivery back reports each one as inserted as soon as it is taken, so that it is not sent again.
 * It is
 * called on the writer's thread, and a later report of a delivery replaces an earlier one.
 */
@FunctionalInterface
public interface EffectListener {
    EffectListener NONE = (_, _) -> {};

    enum Effect {
        INSERTED,
        /** Its key had a row. Of one load's records with a new key, one is inserted and the others replace. */
        REPLACED,
        /** Skipped: the target has this delivery from another load, and it was not taken back. */
        ALREADY_THERE,
        /** Skipped: its key's row is from an event or another load that arrived later. */
        NEWER_ROW,
        /** Skipped: a person has changed its key's row since a superseded load wrote it. */
        CHANGED_SINCE,
        /** Skipped: the target cannot take a delivery back, and an earlier reading of the run sent this one. */
        SENT_BEFORE
    }

    void report(Delivery delivery, Effect effect);
}
