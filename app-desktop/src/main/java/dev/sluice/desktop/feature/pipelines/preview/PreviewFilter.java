package dev.sluice.desktop.feature.pipelines.preview;

import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.domain.engine.Verdict;
import java.util.List;

/** Which of a preview's records are listed. */
public enum PreviewFilter {
    ALL("in all", Tone.NEUTRAL),
    DELIVERED("delivered", Tone.SUCCESS),
    FILTERED("filtered", Tone.NEUTRAL),
    FAILED("failed", Tone.DANGER),
    FIXED("fixed", Tone.SUCCESS),
    NEWLY_FAILING("newly failing", Tone.DANGER),
    DIFFERENT("different", Tone.WARNING);

    /** The filters that compare the draft with the live version. */
    public static final List<PreviewFilter> EFFECTS = List.of(FIXED, NEWLY_FAILING, DIFFERENT);

    private final String words;
    private final Tone tone;

    PreviewFilter(String words, Tone tone) {
        this.words = words;
        this.tone = tone;
    }

    public Tone tone() {
        return tone;
    }

    public long count(DraftPreview preview) {
        return preview.results().stream().filter(this::holds).count() + (this == NEWLY_FAILING ? preview.lost() : 0);
    }

    /** 7 failed */
    public String caption(DraftPreview preview) {
        return Formats.count(count(preview)) + " " + words;
    }

    boolean holds(PreviewedRecord result) {
        return switch (this) {
            case ALL -> true;
            case DELIVERED -> result.verdict() == Verdict.DELIVERED;
            case FILTERED -> result.verdict() == Verdict.FILTERED;
            case FAILED -> result.verdict() == Verdict.FAILED;
            case FIXED -> result.effect() == PreviewedRecord.Effect.FIXED;
            case NEWLY_FAILING -> result.effect() == PreviewedRecord.Effect.NEWLY_FAILING;
            case DIFFERENT -> result.effect() == PreviewedRecord.Effect.DIFFERENT;
        };
    }
}
