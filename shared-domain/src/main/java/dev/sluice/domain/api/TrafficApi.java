package dev.sluice.domain.api;

import dev.sluice.domain.json.LowerCaseCode;
import dev.sluice.domain.model.name.PipelineRef;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How many records went where. A record counts once for each outcome that it has had: a retry adds nothing, and one
 * that failed and was then replayed counts as failed and as delivered.
 */
public final class TrafficApi {
    public static final Endpoint<Recent, Passages> NODES = Endpoint.get(
            "/traffic/{pipeline}", "Count the records that passed and failed each node", Recent.class, Passages.class);

    private TrafficApi() {}

    /** A period that ends now, divided into the bars of a chart. The last bar is incomplete. */
    public enum Period implements LowerCaseCode {
        MINUTES(Duration.ofSeconds(5), 60),
        HOUR(Duration.ofMinutes(1), 60),
        DAY(Duration.ofMinutes(30), 48),
        WEEK(Duration.ofHours(2), 84);

        private final Duration bar;
        private final int bars;

        Period(Duration bar, int bars) {
            this.bar = bar;
            this.bars = bars;
        }

        public Duration bar() {
            return bar;
        }

        public int bars() {
            return bars;
        }

        public Duration length() {
            return bar.multipliedBy(bars);
        }

        /** When the bar that holds this time begins. */
        public Instant barOf(Instant time) {
            return Instant.ofEpochSecond(time.getEpochSecond() - Math.floorMod(time.getEpochSecond(), bar.toSeconds()));
        }

        /** When the first bar begins. */
        public Instant start(Instant now) {
            return barOf(now).minus(bar.multipliedBy(bars - 1L));
        }
    }

    /** {@code period} is a day if left out. */
    public record Recent(PipelineRef pipeline, @Nullable Period period) {}

    /**
     * The records of all versions of a pipeline since a time. A stage or node that none reached is not listed.
     *
     * @param stages by {@code read}, {@code repair}, {@code prepare} and {@code schema}
     * @param nodes by node id
     */
    public record Passages(Instant since, List<Passage> stages, List<Passage> nodes) {}

    /** {@code step} is what a {@code Selection} takes. An end node is passed when its target has taken the record. */
    public record Passage(String step, long passed, long failed) {}
}
