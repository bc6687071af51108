package dev.sluice.desktop.ui.tree;

import dev.sluice.domain.model.name.Codes;
import dev.sluice.domain.model.name.PipelineRef;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;

/**
 * One row of a tree, and those below it.
 *
 * @param key unique in the tree, and the same from one refresh to the next
 * @param count shown at the right, if above zero
 * @param tag a word shown at the right, such as "paused"; may be empty
 * @param pipeline where files that are dropped on this row go
 * @param lazy whether the row starts closed, and can be opened before its children are known
 */
public record TreeEntry<T>(
        String key,
        T value,
        String label,
        Ikon icon,
        long count,
        String tag,
        @Nullable PipelineRef pipeline,
        boolean lazy,
        List<TreeEntry<T>> children) {
    public static <T> TreeEntry<T> of(String key, T value, String label, Ikon icon, List<TreeEntry<T>> children) {
        return new TreeEntry<>(key, value, label, icon, 0, "", null, false, children);
    }

    public TreeEntry<T> withCount(long number) {
        return new TreeEntry<>(key, value, label, icon, number, tag, pipeline, lazy, children);
    }

    public TreeEntry<T> withTag(String word) {
        return new TreeEntry<>(key, value, label, icon, count, word, pipeline, lazy, children);
    }

    public TreeEntry<T> withDropTarget(@Nullable PipelineRef destination) {
        return new TreeEntry<>(key, value, label, icon, count, tag, destination, lazy, children);
    }

    public TreeEntry<T> asLazy() {
        return new TreeEntry<>(key, value, label, icon, count, tag, pipeline, true, children);
    }

    /** This entry with only the rows that contain the lower-case text, their ancestors and their descendants. */
    Optional<TreeEntry<T>> matching(String text) {
        if (label.toLowerCase(Locale.ROOT).contains(text)
                || (pipeline != null && Codes.caseFolded(pipeline.code()).contains(text))) {
            return Optional.of(this);
        }
        List<TreeEntry<T>> kept = children.stream()
                .flatMap(child -> child.matching(text).stream())
                .toList();
        return kept.isEmpty()
                ? Optional.empty()
                : Optional.of(new TreeEntry<>(key, value, label, icon, count, tag, pipeline, lazy, kept));
    }
}
