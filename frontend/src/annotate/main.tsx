import { mount } from "../ui/mount";
import { AnnotatePage } from "./AnnotatePage";

const [, , slug = "", , answer] = location.pathname.split("/");

mount(<AnnotatePage slug={slug} answerId={answer ? Number(answer) : null} />);
