package dev.sluice.domain.api;

import dev.sluice.domain.json.LowerCaseCode;

/** A user's role in one organisation. Each role may do all that those before it may. */
public enum Role implements LowerCaseCode {
    /** Drops files, and sees and corrects the failed rows of their own runs. */
    UPLOADER,
    /** Inspects, repairs and replays. A repair that they save waits as a draft. */
    ANALYST,
    /** Changes the organisation's set-up, and manages its users. */
    ADMIN;

    public boolean covers(Role other) {
        return compareTo(other) >= 0;
    }
}
