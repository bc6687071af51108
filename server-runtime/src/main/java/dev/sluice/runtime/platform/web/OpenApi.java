package dev.sluice.runtime.platform.web;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.api.Endpoint;
import dev.sluice.domain.api.error.ApiError;
import dev.sluice.domain.api.permission.Permissions;
import dev.sluice.domain.format.FileFormats;
import dev.sluice.domain.format.spi.FileOptions;
import dev.sluice.domain.json.Json;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Writes the OpenAPI document from the routes that are really served, so the two cannot differ. */
final class OpenApi {
    private static final String JSON = "application/json";
    private static final String BYTES = "application/octet-stream";

    private final ObjectNode document = Json.object().put("openapi", "3.1.0");
    private final ObjectNode schemas = document.withObject("/components/schemas");

    private OpenApi() {}

    static ObjectNode of(Routes routes) {
        var api = new OpenApi();
        api.document.putObject("info").put("title", "Sluice").put("version", "1");
        ObjectNode schemes = api.document.withObject("/components/securitySchemes");
        schemes.putObject("adminToken").put("type", "http").put("scheme", "bearer");
        schemes.putObject("userToken").put("type", "http").put("scheme", "bearer");
        schemes.putObject("webhookToken").put("type", "http").put("scheme", "bearer");
        schemes.putObject("apiKey").put("type", "apiKey").put("in", "header").put("name", "x-datanadhi-api-key");
        routes.typed().forEach(route -> api.add(route.endpoint()));
        routes.external().forEach(api::add);
        return api.document;
    }

    private void add(Routes.ExternalRoute route) {
        String scheme = route.credential() == Routes.Credential.API_KEY ? "apiKey" : "webhookToken";
        ObjectNode operation = operation(route.path(), "post", route.summary(), scheme);
        content(
                operation.putObject("requestBody"),
                route.takesBytes() ? BYTES : JSON,
                route.takesBytes() ? Json.object() : typed("object"));
        content(operation.withObject("/responses/200"), JSON, typed("object"));
    }

    private void add(Endpoint<?, ?> endpoint) {
        ObjectNode operation = operation(
                endpoint.path(), endpoint.method().name().toLowerCase(Locale.ROOT), endpoint.summary(), "adminToken");
        Permissions.Level who = Permissions.of(endpoint).level();
        operation.put("x-who", who.code());
        if (who == Permissions.Level.ANYONE) {
            operation.putArray("security");
        } else if (who != Permissions.Level.OWNER) {
            operation.withArrayProperty("security").addObject().putArray("userToken");
        }
        ArrayNode parameters = operation.putArray("parameters");
        endpoint.variables().stream()
                .flatMap(variable -> Endpoint.segments(variable).stream())
                .forEach(name -> parameters.add(parameter(name, "path", true, typed("string"))));
        List<RecordComponent> rest = Stream.of(endpoint.request().getRecordComponents())
                .filter(component -> !endpoint.variables().contains(component.getName()))
                .toList();
        if (endpoint.hasJsonBody()) {
            content(operation.putObject("requestBody"), JSON, object(rest));
        } else {
            rest.forEach(component -> parameters.add(parameter(
                    component.getName(), "query", ApiTypes.isRequired(component), schema(component.getGenericType()))));
        }
        if (endpoint.takesBytes()) {
            content(operation.putObject("requestBody"), BYTES, Json.object());
        }
        boolean streams = endpoint.response() == Endpoint.Bytes.class;
        content(
                operation.withObject("/responses/200"),
                streams ? BYTES : JSON,
                streams ? Json.object() : schema(endpoint.response()));
    }

    private ObjectNode operation(String path, String method, String summary, String scheme) {
        ObjectNode operation = document.withObjectProperty("paths")
                .withObjectProperty(path)
                .putObject(method)
                .put("summary", summary);
        operation.putArray("security").addObject().putArray(scheme);
        ObjectNode responses = operation.putObject("responses");
        responses.putObject("200").put("description", "Done");
        content(responses.putObject("default").put("description", "A refusal"), JSON, schema(ApiError.class));
        return operation;
    }

    private ObjectNode schema(Type type) {
        Class<?> raw = ApiTypes.raw(type);
        if (raw == FileOptions.class) {
            return fileOptions();
        }
        if (ApiTypes.isList(type) || raw.isArray()) {
            return typed("array").set("items", schema(raw.isArray() ? raw.componentType() : ApiTypes.element(type)));
        }
        if (ApiTypes.isMap(type)) {
            return typed("object").set("additionalProperties", schema(ApiTypes.element(type)));
        }
        if (ApiTypes.isObject(type)) {
            return reference(raw);
        }
        if (raw.isEnum()) {
            return typed("string").set("enum", Json.tree(raw.getEnumConstants()));
        }
        return switch (raw.getSimpleName()) {
            case "boolean", "Boolean" -> typed("boolean");
            case "int", "Integer", "long", "Long" -> typed("integer");
            case "double", "Double", "BigDecimal" -> typed("number");
            case "Instant" -> typed("string").put("format", "date-time");
            case "JsonNode", "ObjectNode", "ArrayNode", "Object" -> Json.object();
            default -> typed("string");
        };
    }

    /** The file formats declare these properties, so no record lists them. */
    private ObjectNode fileOptions() {
        ObjectNode properties =
                schemas.putObject("FileOptions").put("type", "object").putObject("properties");
        FileFormats.OPTIONS.forEach(option -> properties.set(option.name(), schema(option.type())));
        properties.withObjectProperty(FileOptions.FORMAT).set("enum", Json.tree(FileFormats.CODES));
        return Json.object().put("$ref", "#/components/schemas/FileOptions");
    }

    private ObjectNode reference(Class<?> record) {
        String name =
                record.getName().substring(record.getPackageName().length() + 1).replace('$', '.');
        if (!schemas.has(name)) {
            // The name is taken first, as a record may hold its own kind.
            schemas.putObject(name).setAll(object(List.of(record.getRecordComponents())));
        }
        return Json.object().put("$ref", "#/components/schemas/" + name);
    }

    private ObjectNode object(List<RecordComponent> components) {
        ObjectNode object = typed("object");
        for (RecordComponent component : components) {
            object.withObjectProperty("properties").set(component.getName(), schema(component.getGenericType()));
            if (ApiTypes.isRequired(component)) {
                object.withArrayProperty("required").add(component.getName());
            }
        }
        return object;
    }

    private static ObjectNode parameter(String name, String place, boolean required, ObjectNode schema) {
        return Json.object()
                .put("name", name)
                .put("in", place)
                .put("required", required)
                .set("schema", schema);
    }

    private static void content(ObjectNode holder, String mediaType, ObjectNode schema) {
        holder.putObject("content").putObject(mediaType).set("schema", schema);
    }

    private static ObjectNode typed(String type) {
        return Json.object().put("type", type);
    }
}
