package dev.sluice.runtime.platform.web;

import dev.sluice.domain.api.Endpoint;
import dev.sluice.domain.failure.Selection;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.model.name.ProjectRef;
import java.lang.reflect.RecordComponent;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a request is about, for authorization and the audit log.
 *
 * @param organisations the codes or ids of the organisations that it belongs to; with none, only the owner has access
 * @param name as the audit log shows it; null if the request is not about a single thing
 * @param openToUploaders false for a thing that an uploader must not reach, because it is not their own
 */
public record RequestSubject(
        List<String> organisations, @Nullable String name, boolean openToUploaders) {
    /** The request names nothing, so its handler confines the answer to the {@link Caller}. */
    public static final RequestSubject NONE = new RequestSubject(List.of(), null, true);

    /** The request names something that does not exist, or that belongs to no organisation. */
    public static final RequestSubject UNKNOWN = new RequestSubject(List.of(), null, false);

    /** {@code place} is an organisation, a project, a pipeline or a key, as it is written with slashes. */
    public static RequestSubject at(Object place) {
        String path = place.toString();
        return new RequestSubject(List.of(path.split("/", -1)[0]), path, true);
    }

    /** The same subject, which an uploader reaches only if it is their {@code own}. */
    public RequestSubject ownedByCaller(boolean own) {
        return new RequestSubject(organisations, name, own);
    }

    /** The first pipeline, project or organisation that the request names. A bare id gives {@link #UNKNOWN}. */
    static <Q> RequestSubject named(Endpoint<Q, ?> endpoint, Q request) {
        if (request instanceof Selection selection) {
            return at(selection.pipeline());
        }
        for (RecordComponent component : endpoint.request().getRecordComponents()) {
            Object place = switch (value(component, request)) {
                case PipelineRef pipeline -> pipeline;
                case ProjectRef project -> project;
                case Selection selection -> selection.pipeline();
                case String code when component.getName().equals("organisation") -> code;
                case null, default -> null;
            };
            if (place != null) {
                return at(place);
            }
        }
        return endpoint.variables().isEmpty() ? NONE : UNKNOWN;
    }

    private static @Nullable Object value(RecordComponent component, @Nullable Object request) {
        try {
            return component.getAccessor().invoke(request);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("A request's record must be public", e);
        }
    }
}
