import { directionsOf, type Direction } from "../../model/direction";
import { isObject, valueAt } from "../../model/json";
import { objects as objectsSchema, type DatabaseSelection } from "../../model/objects";
import { examine } from "../../model/problems";
import type { Spec } from "../../model/spec";
import { hiddenAs, hiddenIn, visibleFields } from "../hidden";
import { resourceTypes, type Resource } from "../resource";
import { declaredEnd } from "./ends";
import type { Declaration } from "./job";

function selection(value: unknown): { objects?: DatabaseSelection[]; problems: string[] } {
  if (value === undefined || hiddenIn(value)) return { problems: [] };
  const { value: objects, problems } = examine(objectsSchema, value);
  return { objects, problems: problems.map((problem) => `objects: ${problem}`) };
}

/** The directions of a `SyncJob` or `TwoWaySync`. The provider has checked its inputs, so they are only picked here. */
export function ownDeclarations(resource: Resource): Declaration[] {
  const { props } = resource;
  const twoWay = resource.type === resourceTypes.twoWaySync;
  const source = declaredEnd(props.source, ["source"]);
  const destination = declaredEnd(props.destination, ["destination"]);
  const back = (field: string): unknown => (hiddenAs(props.reverse) ? props.reverse : valueAt(props.reverse, [field]));
  const forward = selection(props.objects);
  const reverse = selection(back("objects"));

  const { existingTables, copyTriggers, replicateDdl, verification, phases, reserve } = props;
  const spec = {
    ...visibleFields({ existingTables, copyTriggers, replicateDdl, verification, phases }),
    ...{ twoWay, source: source.endpoint, destination: destination.endpoint, objects: forward.objects ?? [] },
    reserve: isObject(reserve) ? reserve : undefined,
    reverse: { ...visibleFields({ phases: back("phases"), reserve: back("reserve") }), objects: reverse.objects },
  } as Spec;

  const forwardObjects = hiddenIn(props.objects) ?? (forward.objects ? undefined : "invalid");
  const reverseObjects = hiddenIn(back("objects")) ?? (reverse.objects ? undefined : "invalid");
  const shared = { exactlyOnce: hiddenAs(props.exactlyOnce), existingTables: hiddenAs(existingTables) };
  const declare = (direction: Direction): Pick<Declaration, "resource" | "way" | "twoWay" | "link" | "settings"> => ({
    ...{ resource, way: direction.way, twoWay, link: resource.address },
    settings: { ...direction, exactlyOnce: props.exactlyOnce !== undefined },
  });
  return directionsOf(spec).map((direction) =>
    direction.way === "forward"
      ? {
          ...{ ...declare(direction), source, destination, problems: [...forward.problems, ...reverse.problems] },
          hidden: {
            ...{ ...shared, objects: forwardObjects, phases: hiddenIn(phases), reserve: hiddenAs(reserve) },
            ...{ copyTriggers: hiddenAs(copyTriggers), replicateDdl: hiddenAs(replicateDdl) },
            verification: hiddenIn(verification),
          },
        }
      : {
          ...{ ...declare(direction), source: destination, destination: source, problems: [] },
          hidden: {
            ...{ ...shared, objects: back("objects") === undefined ? forwardObjects : reverseObjects },
            ...{ phases: hiddenIn(back("phases")), reserve: hiddenAs(back("reserve")) },
          },
        },
  );
}
