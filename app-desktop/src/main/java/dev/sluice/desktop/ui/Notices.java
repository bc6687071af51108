package dev.sluice.desktop.ui;

import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.work.TaskError;

/** Short messages in a corner of the window. Most go away by themselves; a failure stays until it is dismissed. */
public interface Notices {
    void success(String text);

    void warning(String text);

    /** A message with a button for the next step, such as "Show failures". */
    void offer(Tone tone, String text, String verb, Runnable action);

    /** {@code headline} says what did not happen, such as "The pipeline was not saved". */
    void failure(String headline, TaskError why);
}
