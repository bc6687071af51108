package dev.sluice.domain.repair.learn.task;

/** Counts work, so that a search ends after the same steps on any machine. A unit is one operation on a short value. */
public final class Budget {
    private static final int CHARACTERS_IN_A_UNIT = 24;

    private final long limit;
    private long spent;

    public Budget(long limit) {
        this.limit = limit;
    }

    public void spend(long units) {
        spent += units;
    }

    public void spendOn(String text) {
        spent += 1 + text.length() / CHARACTERS_IN_A_UNIT;
    }

    public long spent() {
        return spent;
    }

    public long left() {
        return limit - spent;
    }

    public boolean isUsedUp() {
        return spent >= limit;
    }
}
