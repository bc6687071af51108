package dev.sluice.desktop.ui.tree;

import dev.sluice.domain.name.Codes;
import dev.sluice.domain.name.PipelineRef;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;

/**
 * One line of a tree, and those below it.
 *
 * @param key unique in the tree, and the same from one refresh to the next
 * @param count shown at the right, if above zero
 * @param tag a word shown at the right, such as "paused"; may be empty
 * @param pipeline where files that are dropped on this line go
 * @param lazy whether the line starts closed, and can be opened before its children are known
 */
public record Entry<T>(
        String key,
        T value,
        String label,
        Ikon icon,
        long count,
        String tag,
        @Nullable PipelineRef pipeline,
        boolean lazy,
        List<Entry<T>> children) {
    public static <T> Entry<T> of(String key, T value, String label, Ikon icon, List<Entry<T>> children) {
        return new Entry<>(key, value, label, icon, 0, "", null, false, children);
    }

    public Entry<T> counting(long number) {
        return new Entry<>(key, value, label, icon, number, tag, pipeline, lazy, children);
    }

    public Entry<T> tagged(String word) {
        return new Entry<>(key, value, label, icon, count, word, pipeline, lazy, children);
    }

    public Entry<T> droppingInto(@Nullable PipelineRef destination) {
        return new Entry<>(key, value, label, icon, count, tag, destination, lazy, children);
    }

    public Entry<T> openedOnDemand() {
        return new Entry<>(key, value, label, icon, count, tag, pipeline, true, children);
    }

    /** This entry with only the lines that hold the lower-case text, those above them and those below them. */
    Optional<Entry<T>> matching(String text) {
        if (label.toLowerCase(Locale.ROOT).contains(text)
                || (pipeline != null && Codes.folded(pipeline.code()).contains(text))) {
            return Optional.of(this);
        }
        List<Entry<T>> kept = children.stream()
                .flatMap(child -> child.matching(text).stream())
                .toList();
        return kept.isEmpty()
                ? Optional.empty()
                : Optional.of(new Entry<>(key, value, label, icon, count, tag, pipeline, lazy, kept));
    }
}
