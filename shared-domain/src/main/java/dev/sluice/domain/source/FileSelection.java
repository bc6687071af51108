package dev.sluice.domain.source;

import dev.sluice.domain.json.LowerCaseCode;
import dev.sluice.domain.model.spec.Spec;
import dev.sluice.domain.schedule.Durations;
import dev.sluice.domain.target.Setting;
import dev.sluice.domain.target.Setting.Input;
import java.time.Duration;
import java.util.List;

/**
 * The files that a source takes from a folder.
 *
 * @param pattern a {@link NamePattern} for the files' names
 * @param moveTo the folder for {@link Afterwards#MOVE}, which may be relative to {@code path}
 * @param stillFor how long a file must have been unchanged before it is taken
 */
public record FileSelection(
        String path, String pattern, boolean subfolders, Afterwards afterwards, String moveTo, Duration stillFor)
        implements PipelineSource.Options {
    static final List<Setting> SETTINGS = List.of(
            Setting.required("path", "Folder", Input.TEXT, "/srv/in"),
            Setting.optional("pattern", "Files named", Input.TEXT, "*, or orders-*.csv"),
            Setting.optional("subfolders", "Look in subfolders too", Input.FLAG, ""),
            Setting.choice("afterwards", "Afterwards", "leave", "move", "delete"),
            Setting.optional("moveTo", "Move to", Input.TEXT, "done"),
            Setting.optional("stillFor", "Unchanged for", Input.TEXT, "10s"));

    /** What becomes of the source's copy once Sluice's is safe. */
    public enum Afterwards implements LowerCaseCode {
        LEAVE,
        MOVE,
        DELETE
    }

    static FileSelection parse(Spec spec) {
        return new FileSelection(
                folder(spec.get("path"), spec.get("path").text()),
                pattern(spec.get("pattern")),
                spec.get("subfolders").flag(false),
                spec.get("afterwards")
                        .optional()
                        .flatMap(given -> given.choice("choice for afterwards", Afterwards.class))
                        .orElse(Afterwards.LEAVE),
                folder(spec.get("moveTo"), spec.get("moveTo").optionalText().orElse("done")),
                Durations.parse(spec, "stillFor", Duration.ZERO, Duration.ofSeconds(10)));
    }

    private static String pattern(Spec spec) {
        String glob = spec.optionalText().orElse("*");
        try {
            var _ = new NamePattern(glob);
        } catch (IllegalArgumentException e) {
            spec.refuse(String.valueOf(e.getMessage()));
        }
        return glob;
    }

    private static String folder(Spec spec, String path) {
        if (path.chars().anyMatch(Character::isISOControl)) {
            spec.refuse("A folder's path cannot hold a line break or another control character.");
        }
        return path;
    }
}
