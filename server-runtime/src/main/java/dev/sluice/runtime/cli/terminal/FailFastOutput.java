package dev.sluice.runtime.cli.terminal;

import java.io.IOException;
import java.io.OutputStream;

/** Standard output that stops the command when it fails. A {@code PrintWriter} alone would carry on and report success. */
public final class FailFastOutput extends OutputStream {
    private final OutputStream target;
    private boolean failed;

    /** The results could not be written. */
    public static final class WriteException extends RuntimeException {
        WriteException(IOException cause) {
            super(cause.getMessage(), cause);
        }

        /** Whether the reader closed the pipe, as {@code | head} does. That is not an error. */
        boolean isBrokenPipe() {
            return String.valueOf(getMessage()).contains("Broken pipe");
        }
    }

    FailFastOutput(OutputStream target) {
        this.target = target;
    }

    @Override
    public void write(int b) {
        write(new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        try {
            if (!failed) {
                target.write(bytes, offset, length);
                target.flush();
            }
        } catch (IOException e) {
            failed = true;
            throw new WriteException(e);
        }
    }
}
