package dev.sluice.domain.json;

/** Text that is not JSON (or YAML), with the place where reading stopped. Lines and columns count from 1. */
public final class MalformedJsonException extends Exception {
    private final String reason;
    private final int line;
    private final int column;

    MalformedJsonException(String reason, int line, int column) {
        super("line " + line + ", column " + column + ": " + reason);
        this.reason = reason;
        this.line = line;
        this.column = column;
    }

    public String reason() {
        return reason;
    }

    public int line() {
        return line;
    }

    public int column() {
        return column;
    }
}
