package dev.sluice.runtime.work;

import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import java.util.List;

/** Compares the keys of failed rows with their files again, where those keys have changed. Thread-safe. */
@FunctionalInterface
public interface KeyCheck {

    KeyCheck NONE = (_, messages) -> messages;

    /** As many messages, in the same order. One that now has the key of another row is made a repeat. It stores nothing. */
    List<Message> apply(LivePipeline pipeline, List<Message> messages);
}
