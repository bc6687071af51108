package dev.sluice.runtime.source.http;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.sluice.domain.json.Json;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * What can be made out in a line of an upload that is no event.
 *
 * @param pipelineCodes those that stand before the place where the line stops being JSON
 * @param recordText the text of {@code log_data} if the rest of the line is sound, and else the whole line
 */
record BadLine(List<String> pipelineCodes, String recordText) {
    /** Reads past the NaN and Infinity that Python writes. */
    static BadLine scan(String line) {
        List<String> codes = new ArrayList<>();
        List<String> records = new ArrayList<>();
        boolean hasOtherFields = false;
        try (JsonParser parser = Json.MAPPER
                .reader()
                .with(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
                .createParser(line)) {
            parser.nextToken();
            while (parser.nextToken() == JsonToken.FIELD_NAME) {
                String name = parser.currentName();
                JsonToken value = parser.nextToken();
                int start = (int) parser.currentTokenLocation().getCharOffset();
                if (name.equals("pipelines") && value == JsonToken.START_ARRAY) {
                    while (parser.nextToken() == JsonToken.VALUE_STRING) {
                        codes.add(parser.getText());
                    }
                    if (parser.currentToken() != JsonToken.END_ARRAY) {
                        return new BadLine(codes, line);
                    }
                } else if (name.equals("log_data") && value == JsonToken.START_OBJECT) {
                    parser.skipChildren();
                    records.add(
                            line.substring(start, (int) parser.currentLocation().getCharOffset()));
                } else {
                    parser.skipChildren();
                    hasOtherFields = true;
                }
            }
            boolean sound = !hasOtherFields && records.size() == 1 && parser.nextToken() == null;
            return new BadLine(codes, sound ? records.getFirst() : line);
        } catch (IOException e) {
            return new BadLine(codes, line);
        }
    }
}
