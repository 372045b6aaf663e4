package kraftlet.tools.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.ByteString;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import io.kubernetes.client.proto.Meta;
import io.kubernetes.client.proto.Runtime;
import io.kubernetes.client.proto.V1;
import io.vertx.core.buffer.Buffer;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import kraftlet.exporter.testkit.Json;
import tools.jackson.databind.JsonNode;

/** The two ways in which an API server writes pages and watch events. Objects are given as JSON. */
enum Encoding {
    JSON("application/json") {
        @Override
        Buffer page(String resource, String version, String next, List<String> items) {
            return Buffer.buffer(
                    "{\"kind\":\"List\",\"apiVersion\":\"v1\",\"metadata\":{\"resourceVersion\":\"%s\",\"continue\":\"%s\"},\"items\":[%s]}"
                            .formatted(version, next, String.join(",", items)));
        }

        @Override
        Buffer event(String type, String object) {
            return Buffer.buffer("{\"type\":\"" + type + "\",\"object\":" + object + "}\n");
        }
    },

    /** Of pods, and of pages of nodes. */
    PROTOBUF("application/vnd.kubernetes.protobuf") {
        @Override
        Buffer page(String resource, String version, String next, List<String> items) {
            Message.Builder list = resource.equals("pods") ? V1.PodList.newBuilder() : V1.NodeList.newBuilder();
            JsonNode json = Json.parse(JSON.page(resource, version, next, items).toString());
            return Buffer.buffer(envelope(list.getDescriptorForType().getName(), message(list, json))
                    .toByteArray());
        }

        @Override
        Buffer event(String type, String object) {
            JsonNode json = Json.parse(object);
            Message.Builder builder = type.equals("ERROR") ? Meta.Status.newBuilder() : V1.Pod.newBuilder();
            byte[] frame = Meta.WatchEvent.newBuilder()
                    .setType(type)
                    .setObject(Runtime.RawExtension.newBuilder()
                            .setRaw(envelope(json.get("kind").asString(), message(builder, json))))
                    .build()
                    .toByteArray();
            return Buffer.buffer().appendInt(frame.length).appendBytes(frame);
        }
    };

    private final String contentType;

    Encoding(String contentType) {
        this.contentType = contentType;
    }

    String contentType(boolean watch) {
        return contentType + (watch && this == PROTOBUF ? ";stream=watch" : "");
    }

    /** {@code next} is the continue token, or empty on the last page. */
    abstract Buffer page(String resource, String version, String next, List<String> items);

    abstract Buffer event(String type, String object);

    private static ByteString envelope(String kind, Message object) {
        return ByteString.copyFrom("k8s\0", UTF_8)
                .concat(Runtime.Unknown.newBuilder()
                        .setTypeMeta(Runtime.TypeMeta.newBuilder()
                                .setApiVersion("v1")
                                .setKind(kind))
                        .setRaw(object.toByteString())
                        .build()
                        .toByteString());
    }

    /** Fills a message from the JSON that Kubernetes writes for it. */
    private static Message message(Message.Builder builder, JsonNode given) {
        JsonNode json = switch (builder.getDescriptorForType().getName()) {
            case "Time" ->
                Json.tree(Map.of("seconds", Instant.parse(given.asString()).getEpochSecond()));
            case "Quantity" -> Json.tree(Map.of("string", given));
            case "IntOrString" -> Json.tree(Map.of("type", 1, "strVal", given));
            case "FieldsV1" -> Json.tree(Map.of("Raw", given.toString()));
            default -> given;
        };
        for (FieldDescriptor field : builder.getDescriptorForType().getFields()) {
            // JSON writes the fields of these parts as the parent's own.
            boolean inlined =
                    List.of("volumeSource", "localObjectReference", "handler").contains(field.getName());
            JsonNode value = inlined ? json : json.get(field.getName());
            if (value == null || value.isNull()) {
                continue;
            }
            if (field.isMapField()) {
                value.properties()
                        .forEach(entry -> builder.addRepeatedField(
                                field,
                                value(
                                        builder,
                                        field,
                                        Json.tree(Map.of("key", entry.getKey(), "value", entry.getValue())))));
            } else if (field.isRepeated()) {
                value.forEach(item -> builder.addRepeatedField(field, value(builder, field, item)));
            } else {
                builder.setField(field, value(builder, field, value));
            }
        }
        return builder.build();
    }

    private static Object value(Message.Builder parent, FieldDescriptor field, JsonNode json) {
        return switch (field.getJavaType()) {
            case MESSAGE -> message(parent.newBuilderForField(field), json);
            case BYTE_STRING -> ByteString.copyFrom(json.asString(), UTF_8);
            case BOOLEAN -> json.asBoolean();
            case INT -> json.asInt();
            case LONG -> json.asLong();
            default -> json.asString();
        };
    }
}
