package dev.sluice.runtime.source.http;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.json.MalformedJsonException;
import dev.sluice.domain.model.name.Digests;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.domain.model.record.Values;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.platform.web.RequestBodies;
import dev.sluice.runtime.source.spi.AddressedEvent;
import dev.sluice.runtime.source.spi.Rejection;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The lines of an upload, as events. A line that cannot run in all of its pipelines runs in none, and becomes a failure in
 * each that exists. If it names none that exists, another of the project's pipelines keeps it.
 */
final class SdkUpload {
    private static final int MAX_BAD_LINES = 10_000;

    /** JSON takes up to six bytes for a character, and a document of the inbox holds 16 MiB. */
    private static final int CHARS_IN_A_FAILURE = 2 << 20;

    private static final String EDIT = "Edit the text to be the record alone, as a JSON object, and replay it.";

    private final ProjectPipelines pipelines;
    private final List<AddressedEvent> events = new ArrayList<>();
    private final List<Unaddressed> unaddressed = new ArrayList<>();
    private final Map<String, Integer> timesSeen = new HashMap<>();
    private int accepted;
    private int failed;
    private int containers;
    private long copiedBytes;

    /** A line that names no pipeline that exists. */
    private record Unaddressed(int number, String text, Problem problem) {}

    private SdkUpload(ProjectPipelines pipelines) {
        this.pipelines = pipelines;
    }

    /** Refuses an upload that is past a limit, or in which no line names a pipeline that exists. */
    static SdkUpload read(byte[] body, ProjectPipelines pipelines) {
        var upload = new SdkUpload(pipelines);
        int start = 0;
        for (int number = 1; start < body.length; number++) {
            int end = start;
            while (end < body.length && body[end] != '\n') {
                end++;
            }
            upload.addLine(number, Arrays.copyOfRange(body, start, end));
            start = end + 1;
        }
        upload.keepUnaddressed();
        return upload;
    }

    List<AddressedEvent> events() {
        return events;
    }

    int acceptedLines() {
        return accepted;
    }

    int failedLines() {
        return failed;
    }

    /** The size of the lines' copies for their second and further pipelines. */
    long copiedBytes() {
        return copiedBytes;
    }

    private void addLine(int number, byte[] bytes) {
        String text = new String(bytes, StandardCharsets.UTF_8);
        if (text.isBlank()) {
            return;
        }
        if (bytes.length > TriggerRequest.EVENT_MIB << 20) {
            addBadLine(
                    number,
                    text,
                    "The line is larger than the " + TriggerRequest.EVENT_MIB + " MiB that one event may be",
                    "");
            return;
        }
        containers += RequestBodies.containers(bytes);
        RequestBodies.requireFewContainers(containers);
        SdkEvent event;
        try {
            event = SdkEvent.of(Json.parse(bytes));
        } catch (MalformedJsonException e) {
            addBadLine(number, text, "The line is not JSON", e.reason());
            return;
        } catch (ApiException e) {
            addBadLine(number, text, "The line is not an event", String.valueOf(e.getMessage()));
            return;
        }
        List<LivePipeline> receivers = pipelines.existing(event.pipelineCodes());
        Problem problem = whyUndeliverable(event, receivers).orElse(null);
        if (problem == null) {
            accepted++;
        } else {
            countFailure();
        }
        if (problem != null && receivers.isEmpty()) {
            unaddressed.add(new Unaddressed(number, text, problem));
        } else {
            add(
                    receivers,
                    event.record(),
                    event.identity(),
                    problem == null ? null : new Rejection(problem, null),
                    bytes.length);
        }
    }

    private Optional<Problem> whyUndeliverable(SdkEvent event, List<LivePipeline> receivers) {
        return event.pipelineCodes().stream()
                .filter(code -> pipelines.find(code).isEmpty())
                .findFirst()
                .map(code -> problem(
                        "The event names the pipeline \"" + Values.truncate(code, 80)
                                + "\", which the project does not have",
                        "Correct the sender's rules, or create that pipeline. A replay runs the event in this one."))
                .or(() -> receivers.stream()
                        .filter(pipeline -> !pipeline.pipeline().active())
                        .findFirst()
                        .map(pipeline -> problem(
                                "The event names the pipeline " + pipeline.ref() + ", which is inactive",
                                "Activate it, and replay the event in each of its pipelines.")));
    }

    private void addBadLine(int number, String text, String cause, String detail) {
        countFailure();
        Problem problem = problem(cause, EDIT).withDetail(detail);
        BadLine line = BadLine.scan(text);
        List<LivePipeline> receivers = pipelines.existing(line.pipelineCodes());
        if (receivers.isEmpty()) {
            unaddressed.add(new Unaddressed(number, text, problem));
        } else {
            addText(receivers, line.recordText(), problem);
        }
    }

    /** The lines may be meant for any pipeline, so one with sensitive fields comes first: it hides their text. */
    private void keepUnaddressed() {
        if (unaddressed.isEmpty()) {
            return;
        }
        if (events.isEmpty()) {
            Unaddressed first = unaddressed.getFirst();
            throw ApiException.invalid("No line names a pipeline of the key's project, so nothing was taken. Line "
                    + first.number() + ": " + first.problem().message());
        }
        LivePipeline keeper = Stream.concat(events.stream().map(AddressedEvent::pipeline), pipelines.all().stream())
                .filter(pipeline -> !pipeline.pipeline().sensitive().isEmpty())
                .findFirst()
                .orElse(events.getFirst().pipeline());
        String advice =
                "The line names no pipeline that exists, and is only kept here. Send it again, to its own pipeline.";
        for (Unaddressed line : unaddressed) {
            Problem why = line.problem();
            addText(
                    List.of(keeper),
                    line.text(),
                    new Problem(why.type(), why.cause(), why.message(), advice, null, null, null));
        }
    }

    private void addText(List<LivePipeline> receivers, String text, Problem problem) {
        String identity = SdkEvent.hasSdkTime(text) ? Digests.sha256("text", text) : null;
        int start = 0;
        for (int part = 1; start < text.length(); part++) {
            int end = Math.min(text.length(), start + CHARS_IN_A_FAILURE);
            end += Character.isHighSurrogate(text.charAt(end - 1)) && end < text.length() ? 1 : 0;
            String kept = text.substring(start, end);
            var rejection =
                    new Rejection(problem.withDetail(kept.length() == text.length() ? "" : "part " + part), kept);
            add(receivers, Json.object(), identity, rejection, Json.bytes(rejection).length);
            start = end;
        }
    }

    /** Equal lines in one upload are not repeats of each other, so each has its number among them in its identity. */
    private void add(
            List<LivePipeline> receivers,
            ObjectNode record,
            @Nullable String identity,
            @Nullable Rejection rejection,
            int bytes) {
        copiedBytes += SdkRoutes.copiedBytes(receivers, bytes);
        SdkRoutes.requireFewCopies(copiedBytes);
        for (LivePipeline pipeline : receivers) {
            int earlier = identity == null ? 0 : timesSeen.merge(pipeline.id() + identity, 1, Integer::sum) - 1;
            events.add(new AddressedEvent(
                    pipeline, record, earlier == 0 ? identity : identity + "-" + earlier, rejection));
        }
    }

    private void countFailure() {
        if (++failed > MAX_BAD_LINES) {
            throw new ApiException(
                    ErrorCode.TOO_LARGE,
                    "More than 10,000 lines are bad, so nothing was taken. Send one JSON object a line, with pipelines and log_data.");
        }
    }

    private static Problem problem(String cause, String advice) {
        return Problem.of(Problem.Type.UNREADABLE_ROW, cause, advice);
    }
}
