package dev.sluice.runtime.release;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.runtime.testkit.HttpSink;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The requests that the HTTP target has received.
 *
 * @param offered the delivery ids of each record that it was sent, whatever it answered
 * @param taken the records that got a 200
 */
record HttpTargetLog(String url, Map<String, Set<String>> offered, Set<String> taken) {
    static HttpTargetLog of(HttpSink sink) {
        return new HttpTargetLog(
                sink.url(),
                sink.requests().stream()
                        .flatMap(request -> request.body().valueStream())
                        .collect(Collectors.groupingBy(
                                HttpTargetLog::name,
                                TreeMap::new,
                                Collectors.mapping(
                                        envelope -> envelope.path("id").asText(), Collectors.toSet()))),
                sink.received().stream().map(HttpTargetLog::name).collect(Collectors.toCollection(TreeSet::new)));
    }

    static String name(JsonNode envelope) {
        return envelope.at("/data/name").asText();
    }

    HttpTargetLog and(HttpTargetLog later) {
        Map<String, Set<String>> all = new TreeMap<>(offered);
        later.offered.forEach((name, ids) -> all.merge(name, ids, HttpTargetLog::union));
        return new HttpTargetLog(later.url, all, union(taken, later.taken));
    }

    private static Set<String> union(Set<String> some, Set<String> others) {
        return Stream.concat(some.stream(), others.stream()).collect(Collectors.toSet());
    }
}
