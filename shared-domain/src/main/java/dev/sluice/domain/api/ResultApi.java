package dev.sluice.domain.api;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.model.name.PipelineRef;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a pipeline has delivered to its targets. */
public final class ResultApi {
    public static final Endpoint<Latest, Results> LATEST = Endpoint.get(
            "/pipelines/{pipeline}/results",
            "Show the latest records in each of a pipeline's built-in targets",
            Latest.class,
            Results.class);

    public static final Endpoint<ConvertDates, Converted> CONVERT_DATES = Endpoint.post(
            "/pipelines/{pipeline}/convert-dates",
            "Turn the dates that a MongoDB target holds as text into BSON dates, one part a call",
            ConvertDates.class,
            Converted.class);

    private ResultApi() {}

    /** {@code after} is the {@code next} of the last reply, and null at first. */
    public record ConvertDates(
            PipelineRef pipeline, String target, @Nullable String after) {}

    /** Counts of values. Those that are {@code notDates} stay text. {@code next} is null when all is done. */
    public record Converted(
            long converted, long notDates, @Nullable String next) {}

    /** {@code limit} is for each target: 50 unless given, and at most 500. */
    public record Latest(PipelineRef pipeline, @Nullable Integer limit) {}

    /** Every target of the current version. */
    public record Results(List<TargetResults> targets) {}

    /**
     * One target.
     *
     * @param place where its records lie, for people; null for a target that is not built in, which is not read
     * @param total about how many records it holds, where that is known
     * @param records the newest first, as the target holds them
     */
    public record TargetResults(
            String target,
            String connector,
            @Nullable String place,
            @Nullable Long total,
            List<JsonNode> records) {}
}
