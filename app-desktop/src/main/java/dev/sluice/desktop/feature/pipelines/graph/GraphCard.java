package dev.sluice.desktop.feature.pipelines.graph;

import java.util.List;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;

/** What the canvas shows of one node, or of one stage before the graph. */
public record GraphCard(GraphElement element, Kind kind, String title, String detail, List<BranchRow> branches) {

    GraphCard(GraphElement element, Kind kind, String title, String detail) {
        this(element, kind, title, detail, List.of());
    }

    public enum Kind {
        SOURCE(Feather.DOWNLOAD_CLOUD),
        READ(Feather.LOG_IN),
        PREPARE(Feather.TOOL),
        SCHEMA(Feather.CHECK_SQUARE),
        STEP(Feather.EDIT_3),
        FAIL(Feather.ALERT_OCTAGON),
        BRANCHING(Feather.GIT_BRANCH),
        TARGET(Feather.DATABASE),
        UNKNOWN(Feather.HELP_CIRCLE);

        private final Feather icon;

        Kind(Feather icon) {
            this.icon = icon;
        }

        public Ikon icon() {
            return icon;
        }
    }

    /** One branch of a branching node, with its filter in words. */
    public record BranchRow(GraphElement.Branch element, String condition) {}

    /** The elements that links can leave from. */
    public List<GraphElement> outlets() {
        return switch (kind) {
            case SCHEMA, STEP, FAIL -> List.of(element);
            case BRANCHING ->
                branches.stream().<GraphElement>map(BranchRow::element).toList();
            case SOURCE, READ, PREPARE, TARGET, UNKNOWN -> List.of();
        };
    }
}
