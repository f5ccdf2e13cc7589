import { mount } from "../ui/mount";
import { Loading } from "../ui/States";

mount(<Loading />);
