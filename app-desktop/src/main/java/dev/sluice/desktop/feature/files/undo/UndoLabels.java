package dev.sluice.desktop.feature.files.undo;

import dev.sluice.desktop.ui.control.Badge;
import dev.sluice.desktop.ui.control.CountsGrid;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Message;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.domain.api.UndoApi.Action;
import dev.sluice.domain.api.UndoApi.TargetUndo;
import dev.sluice.domain.api.UndoApi.Undo;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.kordamp.ikonli.feather.Feather;

/** What an undo would do, does or did, in words. */
public final class UndoLabels {
    private UndoLabels() {}

    /** For example: 50 removed, 50 restored, 2 kept */
    public static String counts(Undo undo) {
        return Formats.count(undo.removed()) + " removed"
                + part(undo.restored(), "restored")
                + part(undo.kept(), "kept")
                + part(undo.notUndone(), "not undone");
    }

    /** What agreeing to the preview does. */
    static String preview(Undo undo) {
        List<String> sentences = new ArrayList<>();
        if (undo.removed() > 0) {
            sentences.add("Removes " + Formats.count(undo.removed(), "row") + " that this run added.");
        }
        if (undo.restored() > 0) {
            sentences.add("Gives " + Formats.count(undo.restored(), "row") + " the values from before this run.");
        }
        if (sentences.isEmpty()) {
            sentences.add("No row would be removed or changed.");
        }
        if (undo.kept() > 0) {
            sentences.add(
                    "Keeps " + Formats.count(undo.kept(), "row") + " that changed since, or that the target needs.");
        }
        if (undo.archived() > 0) {
            sentences.add("Archives " + Formats.count(undo.archived(), "open failure") + ".");
        }
        return String.join(" ", sentences);
    }

    /** The state of an undo that has been started, with the way on. */
    static Message state(Undo undo) {
        String archived =
                undo.archived() == 0 ? "" : " It archived " + Formats.count(undo.archived(), "open failure") + ".";
        String reason = undo.reason() == null ? "" : " " + undo.reason();
        return switch (undo.status()) {
            case PREVIEW, RUNNING ->
                new Message(Tone.INFO, "Taking the records back. You can close the window meanwhile.");
            case PAUSED -> new Message(Tone.WARNING, "The undo has paused." + reason);
            case SUCCEEDED -> new Message(Tone.SUCCESS, "Nothing of this run is left in its targets." + archived);
            case PARTIAL ->
                new Message(
                        Tone.WARNING,
                        "The undo has ended, and some of this run is still in its targets." + archived + reason);
        };
    }

    static Badge badge(Action action) {
        return switch (action) {
            case REMOVED -> new Badge(Tone.DANGER, Feather.TRASH_2, "Removed");
            case RESTORED -> new Badge(Tone.INFO, Feather.ROTATE_CCW, "Restored");
            case CHANGED_SINCE -> new Badge(Tone.WARNING, Feather.EDIT_2, "Kept: changed since");
            case REFERRED_TO -> new Badge(Tone.WARNING, Feather.LINK, "Kept: referred to");
            case REFUSED -> new Badge(Tone.WARNING, Feather.SLASH, "Kept: refused");
        };
    }

    /** Fills the grid with a row for each target. */
    static void show(Undo undo, CountsGrid grid, Function<TargetUndo, String> name) {
        grid.reset(List.of("Target", "Removed", "Restored", "Kept", "Not undone"));
        for (TargetUndo target : undo.targets()) {
            grid.addCounts(name.apply(target), target.removed(), target.restored(), target.kept(), target.notUndone());
            if (target.gone() > 0) {
                grid.addRemark("No longer in " + target.target() + ": " + Formats.count(target.gone(), "row") + ".");
            }
            if (target.note() != null) {
                grid.addRemark(target.target() + ": " + target.note());
            }
        }
        Layouts.show(grid, !undo.targets().isEmpty());
    }

    private static String part(long count, String what) {
        return count == 0 ? "" : ", " + Formats.count(count) + " " + what;
    }
}
