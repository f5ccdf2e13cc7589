import { parseSpan } from "../scene/spans";
import { mount } from "../ui/mount";
import { AdjudicatePage } from "./AdjudicatePage";

const [, , slug = "", , scene] = location.pathname.split("/");
const span = parseSpan(new URLSearchParams(location.search).get("span"));

mount(<AdjudicatePage slug={slug} sceneId={scene ? Number(scene) : null} span={span} />);
