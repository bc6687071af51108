package dev.sluice.runtime.platform.web;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.api.Endpoint;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.json.Json;
import io.javalin.http.Context;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Builds an endpoint's request from the path, the query and the body. Only nullable components can be null. */
final class RequestParser {

    private RequestParser() {}

    static <Q> Q read(Endpoint<Q, ?> endpoint, Context http, int limitMib) {
        ObjectNode fields = endpoint.hasJsonBody() ? body(http, limitMib) : query(endpoint.request(), http);
        for (String variable : endpoint.variables()) {
            fields.put(
                    variable,
                    Endpoint.segments(variable).stream().map(http::pathParam).collect(Collectors.joining("/")));
        }
        validateAndFillDefaults(fields, endpoint.request(), "");
        try {
            return Json.MAPPER.treeToValue(fields, endpoint.request());
        } catch (JsonProcessingException e) {
            throw refusal(e);
        }
    }

    private static ObjectNode body(Context http, int limitMib) {
        byte[] body = RequestBodies.bytes(http, limitMib);
        return body.length == 0 ? Json.object() : RequestBodies.object(body);
    }

    private static ObjectNode query(Class<?> request, Context http) {
        ObjectNode fields = Json.object();
        http.queryParamMap().forEach((name, values) -> values.forEach(value -> fields.put(name, value)));
        for (RecordComponent component : request.getRecordComponents()) {
            if (ApiTypes.isList(component.getType()) && fields.has(component.getName())) {
                ArrayNode list = fields.putArray(component.getName());
                http.queryParams(component.getName()).forEach(list::add);
            }
        }
        return fields;
    }

    private static void validateAndFillDefaults(JsonNode value, Type type, String path) {
        if (value instanceof ObjectNode object && ApiTypes.isObject(type)) {
            RecordComponent[] components = ApiTypes.raw(type).getRecordComponents();
            refuseUnknown(object, components, path);
            for (RecordComponent component : components) {
                validateAndFillDefaults(object, component, path);
            }
        } else if (ApiTypes.isList(type) || ApiTypes.isMap(type)) {
            for (JsonNode item : value) {
                if (item.isNull() && !JsonNode.class.isAssignableFrom(ApiTypes.raw(ApiTypes.element(type)))) {
                    throw ApiException.invalid(path.replaceFirst("\\.$", "") + " must not hold null.");
                }
                validateAndFillDefaults(item, ApiTypes.element(type), path);
            }
        }
    }

    private static void validateAndFillDefaults(ObjectNode object, RecordComponent component, String path) {
        String name = component.getName();
        if (object.hasNonNull(name)) {
            validateAndFillDefaults(object.get(name), component.getGenericType(), path + name + ".");
        } else if (ApiTypes.isRequired(component)) {
            throw ApiException.invalid(path + name + " is missing.");
        } else if (ApiTypes.isNullable(component) || component.getType() == boolean.class) {
            object.remove(name);
        } else {
            object.set(name, ApiTypes.isList(component.getType()) ? Json.array() : Json.object());
        }
    }

    /**
     * Refuses unknown fields. If a misspelt filter were ignored, the request would affect more than its sender meant.
     */
    private static void refuseUnknown(ObjectNode object, RecordComponent[] components, String path) {
        List<String> known = Stream.of(components).map(RecordComponent::getName).toList();
        object.fieldNames().forEachRemaining(name -> {
            if (!known.contains(name)) {
                throw ApiException.invalid("\"" + path + name + "\" is not known here."
                        + (known.isEmpty() ? "" : " Use one of: " + String.join(", ", known) + "."));
            }
        });
    }

    private static ApiException refusal(JsonProcessingException e) {
        if (e.getCause() instanceof ApiException refusal) {
            return refusal;
        }
        if (e.getCause() instanceof IllegalArgumentException wrong) {
            return ApiException.invalid(String.valueOf(wrong.getMessage()));
        }
        String place = e instanceof JsonMappingException mapping
                ? mapping.getPath().stream()
                        .map(JsonMappingException.Reference::getFieldName)
                        .filter(Objects::nonNull)
                        .collect(Collectors.joining("."))
                : "";
        return ApiException.invalid((place.isEmpty() ? "The request" : place) + " has a value of the wrong kind. See "
                + Endpoint.ROOT + "/openapi.json.");
    }
}
