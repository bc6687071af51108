package dev.sluice.runtime.source.http;

import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.platform.web.RequestBodies;
import dev.sluice.runtime.source.spi.AddressedEvent;
import dev.sluice.runtime.source.spi.EventSink;
import io.javalin.http.Context;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Answers Data Nadhi's present SDK, which sends again after a status above 500 and gives up after any other refusal. */
record SdkRoutes(EventSink sink) {
    /** An event is stored once for each of its pipelines, and all of a request in one transaction. */
    private static final int COPIES_MIB = 48;

    /** About what the inbox adds to an event: its id and its time. */
    private static final int ENVELOPE_BYTES = 100;

    /** {@code messageIds} is by pipeline code. */
    record Logged(String message, Map<String, String> messageIds) {}

    /** Counts lines. Those that {@code failed} become failure logs. */
    record Uploaded(String message, int accepted, int failed) {}

    Logged log(Context http, ProjectPipelines pipelines) {
        byte[] body = RequestBodies.bytes(http, TriggerRequest.EVENT_MIB);
        SdkEvent event = SdkEvent.of(RequestBodies.object(body));
        event.pipelineCodes().forEach(pipelines::require);
        List<LivePipeline> receivers = pipelines.existing(event.pipelineCodes());
        String identity = event.identity();
        List<String> ids = store(
                http,
                receivers.stream()
                        .map(pipeline -> new AddressedEvent(pipeline, event.record(), identity, null))
                        .toList(),
                copiedBytes(receivers, body.length));
        Map<String, String> byCode = new LinkedHashMap<>();
        receivers.forEach(pipeline -> byCode.put(pipeline.ref().code(), ids.get(byCode.size())));
        return new Logged(HttpEventSource.STARTED, byCode);
    }

    Uploaded upload(Context http, ProjectPipelines pipelines) {
        SdkUpload upload = SdkUpload.read(RequestBodies.gunzipped(http, TriggerRequest.BATCH_MIB), pipelines);
        store(http, upload.events(), upload.copiedBytes());
        return new Uploaded(HttpEventSource.STARTED, upload.acceptedLines(), upload.failedLines());
    }

    /** The size of an event's copies for its second and further pipelines. */
    static long copiedBytes(List<LivePipeline> receivers, int bytes) {
        return (receivers.size() - 1L) * (bytes + ENVELOPE_BYTES);
    }

    static void requireFewCopies(long copiedBytes) {
        if (copiedBytes > COPIES_MIB << 20) {
            throw new ApiException(
                    ErrorCode.TOO_LARGE,
                    "The copies of events for their further pipelines come to more than " + COPIES_MIB
                            + " MiB. Send less at once, or to fewer pipelines.");
        }
    }

    private List<String> store(Context http, List<AddressedEvent> events, long copiedBytes) {
        requireFewCopies(copiedBytes);
        RequestBodies.reserve(http, copiedBytes);
        try {
            return sink.appendAll(HttpEventSource.idempotencyKey(http), events);
        } catch (ApiException e) {
            throw e.code() == ErrorCode.BACKLOG_FULL
                    ? new ApiException(ErrorCode.SERVICE_ERROR, String.valueOf(e.getMessage()))
                    : e;
        }
    }
}
