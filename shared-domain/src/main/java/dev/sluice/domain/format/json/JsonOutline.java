package dev.sluice.domain.format.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.sluice.domain.format.text.RecordPath;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Collects the lists of objects in some JSON. After a syntax error, it keeps the lists that it has found so far. */
final class JsonOutline {
    private static final int MAX_WRAPPER_DEPTH = 4;
    private static final Set<String> USUAL_NAMES =
            Set.of("data", "records", "rows", "results", "result", "entries", "value", "features", "hits", "docs");
    private static final Pattern IDENTITY = Pattern.compile(
            "(?i:_?id|uuid|name)|(?!(?i:request|batch|export|trace|job|run|next|last))\\w+(_id|Id|ID|_no|_number|Number)");

    private static final Pattern PAGING = Pattern.compile("(?i)(total|record|row)?_?count|page|pagination|has_?more");

    private final List<ObjectList> lists = new ArrayList<>();
    private final Set<String> topNames = new HashSet<>();

    /** A list of objects, and the field names of its first object. */
    record ObjectList(RecordPath path, Set<String> names, boolean empty) {
        boolean hasUsualName() {
            return USUAL_NAMES.contains(path.names().getLast().toLowerCase(Locale.ROOT));
        }

        /** How many of these fields the list's first object has. */
        long matches(Set<String> fields) {
            return names.stream().filter(fields::contains).count();
        }
    }

    List<ObjectList> lists() {
        return lists;
    }

    /** How many of these fields the top object has. */
    long matches(Set<String> fields) {
        return topNames.stream().filter(fields::contains).count();
    }

    /** Whether the top object has an id or a name and no paging fields, and so is a record and not a wrapper. */
    boolean hasIdentity() {
        return topNames.stream().anyMatch(IDENTITY.asMatchPredicate())
                && topNames.stream().noneMatch(PAGING.asMatchPredicate());
    }

    /** Reads the parser's next value, which lies at {@code path}. The value at the top must be an object. */
    void add(JsonParser parser, RecordPath path) throws IOException {
        JsonToken value = parser.nextToken();
        if (value == JsonToken.START_OBJECT && path.names().size() < MAX_WRAPPER_DEPTH) {
            addMembers(parser, path);
        } else if (value == JsonToken.START_ARRAY) {
            addList(parser, path);
        } else {
            parser.skipChildren();
        }
    }

    private void addMembers(JsonParser parser, RecordPath at) throws IOException {
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
            if (at.names().isEmpty()) {
                topNames.add(parser.currentName());
            }
            add(parser, at.then(parser.currentName()));
        }
    }

    private void addList(JsonParser parser, RecordPath path) throws IOException {
        JsonToken item = parser.nextToken();
        var list = new ObjectList(path, new HashSet<>(), item == JsonToken.END_ARRAY);
        if (item == JsonToken.START_OBJECT || (list.empty() && list.hasUsualName() && !hasIdentity())) {
            lists.add(list);
        }
        if (item == JsonToken.START_OBJECT) {
            while (parser.nextToken() == JsonToken.FIELD_NAME) {
                list.names().add(parser.currentName());
                parser.nextToken();
                parser.skipChildren();
            }
            item = parser.nextToken();
        }
        while (item != JsonToken.END_ARRAY && item != null) {
            parser.skipChildren();
            item = parser.nextToken();
        }
    }
}
